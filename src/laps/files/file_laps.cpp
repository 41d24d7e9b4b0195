#include "laps/files/file_laps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "io/error.hpp"
#include "io/text.hpp"
#include "laps/files/log_placer.hpp"
#include "laps/placement.hpp"

namespace ortholap::laps {
namespace {

constexpr double kMinLapM = 50.0;  // a track's limits
constexpr double kMaxLapM = 100'000.0;
constexpr double kMaxLapS = 3.0 * 3600.0;
constexpr std::size_t kMaxDoubts = 20;

std::string venue_name(const Venue& venue) { return venue.name.empty() ? "open ground" : io::printable(venue.name); }

ListedLap listed(const Trace& trace, logs::LapKind kind) {
  ListedLap entry{.kind = kind,
                  .time_s = to_seconds(to_ms(trace.time_s())),
                  .lap = trace.lap,
                  .length_m = trace.samples.back().distance_m};
  for (const Sample& sample : trace.samples) entry.top_mps = std::max(entry.top_mps, sample.speed_mps);
  if (!entry.complete()) entry.lap = {};
  return entry;
}

std::vector<std::int64_t> thirds_ms(const Trace& trace) {
  const auto time_at = [&](double share) {
    return sample_at_distance(trace.samples, share * trace.samples.back().distance_m).time_s;
  };
  return sectors_from_splits(std::array{time_at(1.0 / 3.0), time_at(2.0 / 3.0), trace.time_s()});
}

void check_size(const ListedLap& lap, const std::string& file_name) {
  if (lap.length_m >= kMinLapM && lap.length_m <= kMaxLapM && lap.time_s >= 0.1 && lap.time_s <= kMaxLapS) return;
  throw io::InputError(
      fmt::format("{}: the lap is {:.6g} m and {:.6g} s long; give one of 50 m to 100 km and up to 3 hours, in metres "
                  "and seconds, or name the unit in the header, as in Distance (km)",
                  file_name, lap.length_m, lap.time_s));
}

}  // namespace

std::string_view ListedLap::remark() const {
  switch (kind) {
    case logs::LapKind::out: return "out lap";
    case logs::LapKind::in: return "in lap";
    case logs::LapKind::part: return "part of a lap";
    case logs::LapKind::whole: break;
  }
  if (!lap.valid()) return "void";
  if (lap.rewound) return "rewound";
  if (lap.through_pits) return "pit lane";
  return lap.from_rest ? "from rest" : "";
}

FileLaps::FileLaps(LapFile file, std::optional<double> lap_length_m) : file_(std::move(file)) {
  if (file_.log) {
    session_ = logs::cut_into_laps(*file_.log, {.length_m = lap_length_m});
    list_logged_laps();
  } else {
    list_stored_laps();
  }
}

FileLaps::FileLaps(LapFile file, const Venue& venue, const sim::Plan& plan) : file_(std::move(file)), venue_(venue) {
  if (file_.log) {
    placer_ = std::make_shared<const LogPlacer>(*file_.log, venue, plan);
    session_ = placer_->cut();
    list_logged_laps();
  } else {
    list_stored_laps();
    const Trace best_lap = trace(best());
    if (venue.track->has_road()) mean_away_m_ = road_fit(*venue.track, best_lap).mean_away_m;
  }
}

void FileLaps::list_stored_laps() {
  std::size_t count = 1;
  if (const Replay* replay = file_.replay.get()) {
    const sim::Timing& timing = replay->cars[replay->setup.first_human()].timing;
    const double running_s = static_cast<double>(replay->ticks()) * sim::kTickS - to_seconds(timing.current.start_ms);
    count = timing.laps.size() + (timing.laps.empty() || (timing.running && running_s > 1.0) ? 1 : 0);
  }
  for (std::size_t index = 0; index < count; ++index) {
    const Trace trace = stored_trace(index);
    list_.push_back(listed(trace, trace.finished() ? logs::LapKind::whole : logs::LapKind::part));
  }
}

Trace FileLaps::stored_trace(std::size_t index) const {
  return file_.record ? file_.record->trace : lap_trace(*file_.replay, index);
}

void FileLaps::list_logged_laps() {
  doubts_ = file_.log->notes;
  std::string refusal;
  std::vector<double> away_m(session_.laps.size());
  for (std::size_t index = 0; index < session_.laps.size(); ++index) {
    logs::LoggedLap& lap = session_.laps[index];
    Trace trace = log_trace(*file_.log, lap, Sampling::as_logged);
    if (lap.complete() && !placer_) {
      trace.lap.sectors_ms = thirds_ms(trace);
    } else if (lap.complete()) {
      const Placement placed = placer_->place(lap, Sampling::as_logged);
      if (placed.trace) {
        trace.lap = placed.trace->lap;
        away_m[index] = placed.mean_away_m;
        add_doubt(placed.doubt);
      } else {
        lap.kind = logs::LapKind::part;
        refusal = placed.refusal;
        add_doubt(fmt::format("Lap {} does not count: {}.", index + 1, refusal));
      }
    }
    list_.push_back(listed(trace, lap.kind));
  }
  if (complete_count() == 0 && placer_) {
    if (refusal.empty()) refusal = placer_->place(session_.laps[best()], Sampling::as_logged).refusal;
    if (!refusal.empty()) refuse(refusal);
  }
  check_size(list_[best()], file_.file_name);
  mean_away_m_ = away_m[best()];
  use_loggers_splits();
}

void FileLaps::use_loggers_splits() {
  std::vector<std::vector<double>> crossings_s;
  crossings_s.reserve(session_.splits.size());
  for (const logs::TimingGate& gate : session_.splits) crossings_s.push_back(logs::crossings_s(*file_.log, gate));
  for (std::size_t index = 0; index < list_.size() && !crossings_s.empty(); ++index) {
    const logs::LoggedLap& lap = session_.laps[index];
    std::vector<double> splits_s;
    for (const std::vector<double>& times_s : crossings_s) {
      const auto next =
          std::upper_bound(times_s.begin(), times_s.end(), lap.from_s + (splits_s.empty() ? 0.0 : splits_s.back()));
      if (next != times_s.end() && *next < lap.to_s) splits_s.push_back(*next - lap.from_s);
    }
    if (!lap.complete()) continue;
    splits_s.push_back(list_[index].time_s);
    // Sectors from other lines would not compare with the rest.
    list_[index].lap.sectors_ms =
        splits_s.size() > crossings_s.size() ? sectors_from_splits(splits_s) : std::vector<std::int64_t>{};
  }
}

void FileLaps::add_doubt(const std::string& doubt) {
  if (doubt.empty() || doubts_.size() >= file_.log->notes.size() + kMaxDoubts) return;
  if (std::find(doubts_.begin(), doubts_.end(), doubt) == doubts_.end()) doubts_.push_back(doubt);
}

std::size_t FileLaps::complete_count() const {
  return std::count_if(list_.begin(), list_.end(), [](const ListedLap& lap) { return lap.complete(); });
}

std::size_t FileLaps::best() const {
  const auto rank = [](const ListedLap& each) {
    return std::tuple(!each.complete(), !each.lap.can_set_record(), !each.lap.valid(),
                      each.complete() ? each.time_s : -each.length_m);
  };
  return std::min_element(list_.begin(), list_.end(),
                          [&](const ListedLap& a, const ListedLap& b) { return rank(a) < rank(b); }) -
         list_.begin();
}

std::size_t FileLaps::index_of(std::optional<int> number) const {
  if (!number) return best();
  if (*number >= 1 && *number <= std::ssize(list_)) return *number - 1;
  throw io::InputError(fmt::format("{}: there is no lap {} among its {}; ortholap-lap laps lists them", file_.file_name,
                                   *number, list_.size()));
}

Trace FileLaps::trace(std::size_t index) const {
  Trace trace;
  if (!file_.log) {
    trace = stored_trace(index);
    if (venue_ && !move_onto(*venue_, *file_.origin(), trace)) {
      const bool names_another = file_.replay && venue_name(file_.replay->venue) != venue_name(*venue_);
      refuse(names_another ? "it was driven on " + venue_name(file_.replay->venue)
                           : "it was driven elsewhere, or on another layout");
    }
  } else {
    check_size(list_.at(index), file_.file_name);
    if (placer_) {
      Placement placed = placer_->place(session_.laps[index], Sampling::smooth);
      if (!placed.trace) placed = placer_->place(session_.laps[index], Sampling::as_logged);
      if (!placed.trace) refuse(placed.refusal);
      trace = *std::move(placed.trace);
    } else {
      trace = log_trace(*file_.log, session_.laps[index], Sampling::as_logged);
    }
  }
  trace.name = list_.size() == 1 ? file_.name : fmt::format("{} lap {}", file_.name, index + 1);
  return trace;
}

void FileLaps::refuse(const std::string& why) const {
  throw io::InputError(fmt::format("{}: not a lap of this course, {}: {}; choose the course that it was driven on",
                                   file_.file_name, venue_name(*venue_), why));
}

}  // namespace ortholap::laps
