#include "laps/records/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <tuple>
#include <utility>

#include "cars/garage.hpp"
#include "geo/state_hash.hpp"
#include "io/folders.hpp"
#include "io/text.hpp"
#include "jobs/executor.hpp"
#include "laps/placement.hpp"
#include "laps/records/record_file.hpp"
#include "laps/store/stored_parts.hpp"

namespace ortholap::laps {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRecordExtension = ".record";

// How the name of each of that class's files begins. Release 1's went straight on to the extension.
std::string class_prefix(const RecordClass& of) {
  return fmt::format("{}-{}{}{}.", io::safe_file_name(of.car),
                     sim::kAssistsNames.at(static_cast<std::size_t>(of.assists)), of.autopilot ? "-autopilot" : "",
                     of.wet ? "-wet" : "");
}

// Where on Earth the road runs, and where its laps end.
std::uint64_t layout_identity(const Venue& venue) {
  geo::StateHash hash;
  hash.add_integer(static_cast<std::int64_t>(venue.track->layout_hash()));
  for (const double degrees : {venue.origin.lat_deg, venue.origin.lng_deg})
    hash.add_integer(std::llround(degrees * 1e4));
  if (const std::vector<track::Gate>& gates = venue.track->def().gates; !gates.empty()) {
    const geo::Vec2 finish = geo::mix(gates.back().left, gates.back().right, 0.5);
    for (const double metres : {finish.x, finish.y}) hash.add_integer(std::llround(metres / 10.0));
  }
  return hash.value();
}

// What a record's file holds.
struct OnDisk {
  std::optional<StoredRecord> stored;  // in the venue's metres
  std::string unusable;                // why a file that is there gave no record
};

// Throws when the file cannot be read or is from a later release: such a file must be left alone.
OnDisk read_on_disk(const fs::path& file, const Venue& venue) {
  std::error_code ignored;
  if (!fs::exists(file, ignored)) return {};
  const std::string bytes = io::read_file(file, kMaxPackageBytes);
  try {
    StoredRecord stored = decode_record(bytes, file.string());
    if (!move_onto(venue, stored.origin, stored.trace)) {
      return {.unusable = "The record is from another place or finish line"};
    }
    const std::size_t lines = venue.track->gates().size();
    if (stored.record.sectors_ms.size() + (venue.track->closed() ? 0 : 1) != lines && venue.track->has_road()) {
      time_sectors(*venue.track, stored.trace);
      stored.record.sectors_ms = stored.trace.lap.sectors_ms;
    }
    stored.origin = venue.origin;
    return {.stored = std::move(stored)};
  } catch (const NewerFormatError&) {
    throw;
  } catch (const io::InputError&) {
    return {.unusable = "The record's file is damaged"};
  }
}

// A user's course gives its id up to a shipped one and becomes ID_2, but its earlier records are under ID.
fs::path folder_before_renumbering(const fs::path& folder) {
  const std::string id = folder.filename().string();
  const std::size_t last = id.find_last_not_of("0123456789");
  const bool is_numbered = last != std::string::npos && last > 0 && last + 1 < id.size() && id[last] == '_';
  return is_numbered ? folder.parent_path() / id.substr(0, last) : fs::path();
}

// Among the class's other files, those of this road: the latest physics, and then the fastest.
std::optional<EarlierBest> find_earlier(const fs::path& current_file, const Venue& venue, const RecordClass& of) {
  const auto rank = [](const StoredRecord& each) { return std::tuple(-each.physics_version, each.record.lap_ms); };
  std::optional<StoredRecord> best;
  const auto look_in = [&](const fs::path& folder, int latest_physics) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
      const fs::path& file = entry.path();
      const bool of_class =
          file.extension() == kRecordExtension && file.filename().string().starts_with(class_prefix(of));
      if (!of_class || file == current_file) continue;
      try {
        std::optional<StoredRecord> stored = read_on_disk(file, venue).stored;
        if (stored && stored->physics_version <= latest_physics && (!best || rank(*stored) < rank(*best)))
          best = std::move(stored);
      } catch (const io::InputError&) {
        continue;  // a later release's
      }
    }
  };
  look_in(current_file.parent_path(), kPhysicsVersion);
  look_in(folder_before_renumbering(current_file.parent_path()), kPhysicsVersion - 1);
  if (!best) return std::nullopt;
  const std::string label = best->physics_version < kPhysicsVersion ? "Old physics" : "Old tracing";
  best->trace.name = "Old best";
  return EarlierBest{best->record, std::move(best->trace), label};
}

// True when it improved anything.
bool merge_times(Record& record, const Record& other) {
  const Record before = record;
  record.lap_ms = std::min(record.lap_ms, other.lap_ms);
  for (std::size_t i = 0; i < std::min(record.sectors_ms.size(), other.sectors_ms.size()); ++i) {
    record.sectors_ms[i] = std::min(record.sectors_ms[i], other.sectors_ms[i]);
  }
  return record.lap_ms != before.lap_ms || record.sectors_ms != before.sectors_ms;
}

// Under the folder's lock nobody is writing, so these are from a game that was killed.
void remove_leftovers(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() == io::kTemporarySuffix) fs::remove(entry.path(), ignored);
  }
}

// Returns a message for the player, if there is one.
std::optional<std::string> merge_into_file(const fs::path& file, const Venue& venue, StoredRecord ours) {
  const io::FileLock lock(file.parent_path() / "lock");
  remove_leftovers(file.parent_path());
  OnDisk theirs = read_on_disk(file, venue);
  std::optional<std::string> message;
  if (theirs.stored) {
    if (theirs.stored->record.lap_ms < ours.record.lap_ms) ours.trace = std::move(theirs.stored->trace);
    merge_times(ours.record, theirs.stored->record);
  } else if (!theirs.unusable.empty()) {
    message = fmt::format("The old record is kept as {}", io::set_aside(file).string());
  }
  io::write_atomically(file, encode_record(ours));
  return message;
}

}  // namespace

// Saves in the background. Only the latest record waits, since it includes all before it.
class RecordSaver {
 public:
  RecordSaver(fs::path file, Venue venue) : file_(std::move(file)), venue_(std::move(venue)) {}
  RecordSaver(const RecordSaver&) = delete;
  RecordSaver& operator=(const RecordSaver&) = delete;
  ~RecordSaver() { flush(); }

  void save(StoredRecord stored) {
    const std::scoped_lock lock(mutex_);
    unsaved_ = std::move(stored);
    saving_.post([this] { save_latest(); });
  }
  void retry() {
    const std::scoped_lock lock(mutex_);
    if (unsaved_ && saving_.idle()) saving_.post([this] { save_latest(); });
  }
  void flush() {
    retry();
    saving_.wait();
  }
  void say(std::string message) {
    const std::scoped_lock lock(mutex_);
    messages_.push_back(std::move(message));
  }
  std::vector<std::string> take_messages() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(messages_, {});
  }

 private:
  void save_latest() {
    std::unique_lock lock(mutex_);
    std::optional<StoredRecord> stored = std::exchange(unsaved_, std::nullopt);
    lock.unlock();
    if (!stored) return;
    try {
      if (auto message = merge_into_file(file_, venue_, *stored)) say(std::move(*message));
    } catch (const std::exception& error) {
      say(fmt::format("The record was not saved: {}", error.what()));
      lock.lock();
      if (!unsaved_) unsaved_ = std::move(stored);
    }
  }

  fs::path file_;
  Venue venue_;
  std::mutex mutex_;
  std::optional<StoredRecord> unsaved_;
  std::vector<std::string> messages_;
  jobs::Group saving_{jobs::Priority::waiting};
};

fs::path default_records_dir() { return io::data_dir() / "records"; }

bool can_set_records(const sim::Setup& setup) {
  return !setup.entrants[setup.first_human()].cruise_mps && setup.limits != sim::Limits::off &&
         setup.weather != sim::Weather::changing;
}

std::string record_name(const sim::CarSpec& car) {
  constexpr std::size_t kMaxIdBytes = 40;
  return cars::is_shipped(car) ? car.id
                               : fmt::format("{}-{}", car.id.substr(0, kMaxIdBytes), hex_text(sim::car_hash(car)));
}

fs::path record_path(const fs::path& dir, const Venue& venue, const RecordClass& of) {
  return dir / io::safe_file_name(venue.id) /
         fmt::format("{}{}.physics{}{}", class_prefix(of), hex_text(layout_identity(venue)), kPhysicsVersion,
                     kRecordExtension);
}

bool has_records(const fs::path& dir, const std::string& course_id) {
  std::error_code ignored;
  const fs::path folder = dir / io::safe_file_name(course_id);
  return fs::exists(folder, ignored) || fs::exists(folder_before_renumbering(folder), ignored);
}

Bests peek_bests(const fs::path& dir, const Venue& venue, const RecordClass& of) {
  const fs::path file = record_path(dir, venue, of);
  Bests bests{.earlier = find_earlier(file, venue, of)};
  try {
    bests.current = decode_record(io::read_file(file, kMaxPackageBytes), file.string()).record;
  } catch (const io::InputError&) {
    bests.current.reset();
  }
  return bests;
}

struct Records::State {
  State(const fs::path& file, const Venue& venue, double ideal_time_s)
      : origin(venue.origin), ideal_s(ideal_time_s), saver(file, venue) {}

  geo::Wpos origin;
  double ideal_s;
  std::optional<Record> record;
  std::optional<EarlierBest> earlier;
  std::optional<Trace> best;
  RecordSaver saver;
};

Records::Records(const fs::path& dir, const Venue& venue, const RecordClass& of, double ideal_s) {
  const fs::path file = record_path(dir, venue, of);
  state_ = std::make_unique<State>(file, venue, ideal_s);
  state_->earlier = find_earlier(file, venue, of);
  if (state_->earlier) state_->best = state_->earlier->trace;
  try {
    OnDisk on_disk = read_on_disk(file, venue);
    if (!on_disk.unusable.empty()) state_->saver.say(on_disk.unusable + "; the next valid lap starts a new one");
    if (!on_disk.stored) return;
    state_->record = on_disk.stored->record;
    state_->record->ideal_s = ideal_s;
    state_->best = std::move(on_disk.stored->trace);
    state_->best->name = "Best";
  } catch (const io::InputError& error) {
    state_->saver.say(error.what());
  }
}

Records::~Records() = default;

const std::optional<Record>& Records::record() const { return state_->record; }
const std::optional<EarlierBest>& Records::earlier() const { return state_->earlier; }
const std::optional<Trace>& Records::best_trace() const { return state_->best; }

bool Records::add(const Trace& trace) {
  if (!trace.finished() || !trace.lap.can_set_record() || trace.lap.time_ms > kMaxStoredMs) return false;
  State& state = *state_;
  const Record driven{trace.lap.time_ms, trace.lap.sectors_ms, state.ideal_s};
  const bool is_best = !state.record || driven.lap_ms < state.record->lap_ms;
  if (is_best) {
    state.best = trace;
    state.best->name = "Best";
  }
  if (!state.record) state.record = driven;
  if (merge_times(*state.record, driven) || is_best) {
    state.saver.save({*state.record, state.origin, *state.best});
  } else {
    state.saver.retry();
  }
  return is_best;
}

void Records::flush() { state_->saver.flush(); }
std::vector<std::string> Records::take_messages() { return state_->saver.take_messages(); }

}  // namespace ortholap::laps
