#include "season/store.hpp"

#include <fmt/format.h>

#include <exception>
#include <system_error>
#include <utility>

#include "io/files.hpp"
#include "io/warn.hpp"
#include "laps/replay/replay_file.hpp"
#include "season/season_file.hpp"

namespace ortholap::season {
namespace {

bool is_there(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::exists(file, ignored);
}

}  // namespace

Store::Store(std::filesystem::path file)
    : file_(std::move(file)),
      backup_(file_.string() + ".backup"),
      race_file_(std::filesystem::path(file_).replace_extension(".race")) {
  reload();
}

Store::~Store() {
  saving_.finish();
  write_pending();
}

void Store::reload() {
  saving_.finish();
  if (pending_text_ || pending_race_ || !refusal_.empty()) return;
  season_.reset();
  race_.reset();
  try {
    load();
  } catch (const std::exception& error) {
    refusal_ = error.what();
    report(refusal_);
  }
  has_race_ = next_seed() && is_there(race_file_);
}

void Store::load() {
  for (const std::filesystem::path& file : {file_, backup_}) {
    if (!is_there(file)) continue;
    const std::string bytes = io::read_file(file, io::kMebibyte);
    try {
      season_ = parse_season(bytes, file.string());
    } catch (const NewerSeason&) {
      throw;
    } catch (const io::InputError& error) {
      report(
          fmt::format("A damaged file was set aside as {}. {}", io::set_aside(file).filename().string(), error.what()));
      continue;
    }
    known_text_ = bytes;
    if (file == backup_) {
      pending_text_ = bytes;
      write_pending();
    }
    return;
  }
}

std::optional<std::uint64_t> Store::next_seed() const {
  const std::optional<Session> next = season_ ? next_session(*season_) : std::nullopt;
  return next ? std::optional(seed_of(*season_, *next)) : std::nullopt;
}

void Store::keep(Season season) {
  const std::optional<std::uint64_t> seed_before = next_seed();
  season_ = std::move(season);
  const bool moved_on = next_seed() != seed_before;
  if (moved_on) {
    race_.reset();
    has_race_ = false;
  }
  saving_.post([this, moved_on, text = season_text(*season_)] {
    pending_text_ = text;
    if (moved_on) pending_race_.emplace();
    write_pending();
  });
}

void Store::keep_race(laps::Replay so_far) {
  race_ = std::make_shared<const laps::Replay>(std::move(so_far));
  save_race();
}

void Store::forget_race() {
  race_.reset();
  save_race();
}

void Store::save_race() {
  has_race_ = race_ != nullptr;
  saving_.post([this, race = race_] {
    pending_race_ = race;
    write_pending();
  });
}

void Store::keep_other_games_season() {
  if (!is_there(file_)) return;
  const std::string found = io::read_file(file_, io::kMebibyte);
  if (found == known_text_) return;
  const std::filesystem::path other = file_.string() + ".other";
  io::write_atomically(other, found);
  report(fmt::format("Another game saved its own racing meanwhile. That is kept as {}.", other.filename().string()));
}

// The season goes first: a race's file is worth nothing without it, and must stay until its result is safe.
void Store::write_pending() {
  if (!pending_text_ && !pending_race_) return;
  try {
    if (!refusal_.empty()) throw io::WorkError(refusal_);
    if (pending_text_) {
      keep_other_games_season();
      io::write_atomically(file_, *pending_text_);
      known_text_ = *pending_text_;
      io::write_atomically(backup_, *pending_text_);
      pending_text_.reset();
    }
    if (pending_race_ && *pending_race_) laps::save_replay(**pending_race_, race_file_);
    if (pending_race_ && !*pending_race_) std::filesystem::remove(race_file_);
    pending_race_.reset();
  } catch (const std::exception& error) {
    report(fmt::format("Your racing is not saved yet. {}", error.what()));
  }
}

std::shared_ptr<const laps::Replay> Store::read_race() {
  if (race_ || !has_race_) return race_;
  try {
    auto race = std::make_shared<const laps::Replay>(laps::load_replay(race_file_));
    if (race->setup.seed == next_seed()) return race;
    report("The saved race is an earlier one, so this one starts from the grid.");
  } catch (const io::InputError& error) {
    report(fmt::format("The saved race is damaged, so it starts again from the grid. {}", error.what()));
  }
  return nullptr;
}

void Store::report(const std::string& message) {
  io::warn(message);
  messages_.put(message);
}

}  // namespace ortholap::season
