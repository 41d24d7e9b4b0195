#include "app/play/saved_replays.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <iomanip>
#include <optional>
#include <sstream>
#include <tuple>

#include "app/play/free_file.hpp"
#include "app/play/wording.hpp"
#include "io/error.hpp"
#include "io/folders.hpp"
#include "io/text.hpp"
#include "laps/replay/replay_file.hpp"

namespace ortholap::app {
namespace {

constexpr std::size_t kMaxTitleBytes = 120;

// keep_replay's names begin with the time, which outlasts a copy that changes the file's own.
std::optional<std::time_t> time_in_name(const std::string& stem) {
  constexpr std::size_t kStampBytes = std::string_view("2026-03-08_153000").size();
  std::tm stamp{};
  std::istringstream text(stem);
  if (stem.size() <= kStampBytes || !(text >> std::get_time(&stamp, "%Y-%m-%d_%H%M%S"))) return std::nullopt;
  stamp.tm_isdst = -1;
  return std::mktime(&stamp);
}

SavedReplay saved_replay(const std::filesystem::path& file) {
  const std::string stem = file.stem().string();
  if (const std::optional<std::time_t> stamp = time_in_name(stem)) return {file, "", *stamp};
  std::error_code gone;
  const auto written = std::chrono::file_clock::to_sys(std::filesystem::last_write_time(file, gone));
  return {file, io::printable(stem),
          gone ? 0 : std::chrono::floor<std::chrono::seconds>(written).time_since_epoch().count()};
}

}  // namespace

std::filesystem::path replays_dir() { return io::data_dir() / "replays"; }

std::filesystem::path keep_replay(const laps::Replay& replay) {
  const std::time_t now = std::time(nullptr);
  const std::string stem = fmt::format("{:%Y-%m-%d_%H%M%S}_{}", *std::localtime(&now),
                                       replay.venue.id.empty() ? "roam" : io::safe_file_name(replay.venue.id));
  std::filesystem::path file = free_file(replays_dir(), stem, laps::kReplayExtension);
  laps::save_replay(replay, file);
  return file;
}

std::vector<SavedReplay> saved_replays() {
  std::vector<SavedReplay> replays;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(replays_dir(), no_folder)) {
    if (entry.path().extension() == laps::kReplayExtension) replays.push_back(saved_replay(entry.path()));
  }
  std::sort(replays.begin(), replays.end(), [](const SavedReplay& a, const SavedReplay& b) {
    return std::tie(a.saved, a.file) > std::tie(b.saved, b.file);
  });
  return replays;
}

ReplaySummary summarise(const laps::Replay& replay) {
  const std::optional<std::size_t> best = sim::best_lap(replay.laps());
  const std::int64_t seconds = replay.ticks() / sim::kTicksPerSecond;
  const bool race = replay.setup.kind == sim::RunKind::race;
  return {.course_id = replay.venue.id,
          .course = io::printable(replay.venue.name),
          .kind = replay.venue.id.empty() ? "Free roam"
                  : race                  ? fmt::format("Race of {} cars", replay.setup.entrants.size())
                                          : "Time trial",
          .car = replay.entrant().car,
          .wet = replay.setup.weather == sim::Weather::wet,
          .time = best ? io::format_lap_time(replay.laps()[*best].time_ms / 1000.0) +
                             (replay.laps()[*best].valid() ? "" : " (void)")
                       : minutes_text(seconds) + " long"};
}

void rename_replay(SavedReplay& replay, const std::string& title) {
  const std::string name(io::trimmed(title));
  if (name.empty() || name.starts_with('.') || name.find_first_of("/\\") != std::string::npos ||
      name != io::printable(name, kMaxTitleBytes)) {
    throw io::InputError(fmt::format("A name has 1 to {} bytes, no slash, and no dot in front", kMaxTitleBytes));
  }
  const std::filesystem::path file = replay.file.parent_path() / (name + std::string(laps::kReplayExtension));
  if (file == replay.file) return;
  if (std::filesystem::exists(file)) throw io::InputError("Another replay has that name; choose a new one");
  std::filesystem::rename(replay.file, file);
  std::error_code not_ours;  // then it keeps the date that the file has
  std::filesystem::last_write_time(
      file, std::chrono::file_clock::from_sys(std::chrono::system_clock::from_time_t(replay.saved)), not_ours);
  replay.file = file;
  replay.title = name;
}

void delete_replay(const SavedReplay& replay) { std::filesystem::remove(replay.file); }

}  // namespace ortholap::app
