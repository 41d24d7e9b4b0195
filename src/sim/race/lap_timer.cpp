#include "sim/race/lap_timer.hpp"

#include <cmath>

#include "sim/command.hpp"

namespace ortholap::sim {
namespace {

// With no road and no sector line, only distance tells a lap from a circle round the end of the finish line.
constexpr double kShortestLapM = 300.0;

std::int64_t clock_ms(double ticks) { return std::llround(ticks * 1000.0 / kTicksPerSecond); }

int finish_gate(const track::Track& track) { return static_cast<int>(track.gates().size()) - 1; }

// The car's progress at the next line, when that lies on a road.
std::optional<double> next_gate_m(const Timing& timing, const track::Track& track) {
  const std::optional<double> s_m = track.gates()[timing.next_gate].s_m;
  if (!track.has_road() || !s_m) return std::nullopt;
  const bool ends_circuit = track.closed() && timing.next_gate == finish_gate(track);
  return timing.lap_start_m + (ends_circuit ? track.length_m() : *s_m);
}

void void_lap(Timing& timing, VoidReason reason, const Reporter& report) {
  if (!timing.running || !timing.current.valid() || reason == VoidReason::none) return;
  timing.current.void_reason = reason;
  report(Event::Kind::lap_voided, static_cast<int>(reason));
}

void begin_lap(Timing& timing, std::int64_t now_ms, const Reporter& report) {
  timing.running = true;
  timing.current = {.start_ms = now_ms};
  report(Event::Kind::lap_started);
}

void end_sector(Lap& lap, std::int64_t now_ms, const Reporter& report) {
  std::int64_t sector_ms = now_ms - lap.start_ms;
  for (const std::int64_t earlier_ms : lap.sectors_ms) sector_ms -= earlier_ms;
  report(Event::Kind::sector_done, static_cast<int>(lap.sectors_ms.size()), sector_ms);
  lap.sectors_ms.push_back(sector_ms);
}

void end_lap(Timing& timing, std::int64_t now_ms, const Reporter& report) {
  end_sector(timing.current, now_ms, report);
  timing.current.time_ms = now_ms - timing.current.start_ms;
  timing.laps.push_back(timing.current);
  timing.running = false;
  report(Event::Kind::lap_done, 0, timing.current.time_ms);
}

void take_gate(Timing& timing, const track::Track& track, const Movement& movement, double share_of_tick,
               const Reporter& report) {
  const std::int64_t now_ms = clock_ms(static_cast<double>(movement.tick) + share_of_tick);
  if (timing.next_gate++ < finish_gate(track)) {
    timing.running ? end_sector(timing.current, now_ms, report) : begin_lap(timing, now_ms, report);
  } else if (timing.running && movement.last_lap) {
    end_lap(timing, now_ms + std::llround(movement.penalty_s * 1000.0), report);
  } else {
    if (timing.running) end_lap(timing, now_ms, report);
    begin_lap(timing, now_ms, report);
    timing.next_gate = 0;
    timing.lap_start_m = track.has_road() ? timing.lap_start_m + track.length_m() : movement.progress_m;
  }
}

std::optional<double> crosses_next_gate(const Timing& timing, const track::Track& track, const Movement& movement) {
  if (const std::optional<double> gate_m = next_gate_m(timing, track)) {
    if (std::abs(movement.progress_m - *gate_m) > kGateReachM) return std::nullopt;
  } else if (timing.running && finish_gate(track) == 0 && movement.progress_m - timing.lap_start_m < kShortestLapM) {
    return std::nullopt;
  }
  return crossing(track.gates()[timing.next_gate], movement.from, movement.to);
}

bool has_missed_next_gate(const Timing& timing, const track::Track& track, const Movement& movement) {
  const std::optional<double> gate_m = next_gate_m(timing, track);
  if (!gate_m) return false;
  // Progress stops where a stage's road does.
  const bool at_road_end = !track.closed() && movement.progress_m > track.length_m() - track.spacing_m();
  return movement.progress_m > *gate_m + kGateReachM ||
         (at_road_end && past_gate_m(track.gates()[timing.next_gate], movement.to) > kGateReachM);
}

// Without a road, a missed line shows only at the finish. The lap goes on until the line has been taken.
bool finishes_too_early(const Timing& timing, const track::Track& track, const Movement& movement) {
  return !track.has_road() && timing.next_gate > 0 && timing.next_gate < finish_gate(track) &&
         crossing(track.gates().back(), movement.from, movement.to);
}

}  // namespace

std::optional<double> crossing(const track::Gate& gate, geo::Vec2 from, geo::Vec2 to) {
  const geo::Vec2 across = gate.right - gate.left;
  const double before = geo::cross(across, from - gate.left);
  const double after = geo::cross(across, to - gate.left);
  if (before > 0.0 || after <= 0.0) return std::nullopt;
  const double share = before / (before - after);
  const double along = geo::dot(geo::mix(from, to, share) - gate.left, across);
  if (along < 0.0 || along > geo::dot(across, across)) return std::nullopt;
  return share;
}

Timing timing_from_line(const track::Track& track) {
  if (!track.closed() || track.gates().empty()) return {};
  return {.next_gate = finish_gate(track), .lap_start_m = -track.length_m()};
}

void start_from_rest(Timing& timing, const track::Track& track, std::int64_t tick, const Reporter& report) {
  if (track.gates().empty()) return;
  // A stage's first gate only starts the clock, which is already running.
  timing = {.next_gate = !track.closed() && finish_gate(track) > 0 ? 1 : 0};
  begin_lap(timing, clock_ms(static_cast<double>(tick)), report);
  timing.current.from_rest = true;
}

void step_timer(Timing& timing, const track::Track& track, const Movement& movement, const Reporter& report) {
  void_lap(timing, movement.offence, report);
  // Whole laps driven backwards need not be undone.
  if (track.has_road() && track.closed() && timing.running &&
      movement.progress_m < timing.lap_start_m - track.length_m()) {
    void_lap(timing, VoidReason::missed_line, report);
    timing.lap_start_m -= track.length_m();
  }
  while (timing.next_gate <= finish_gate(track)) {
    if (const std::optional<double> share = crosses_next_gate(timing, track, movement)) {
      take_gate(timing, track, movement, *share, report);
      if (timing.next_gate == 0) return;  // a lone finish line must not be taken twice
    } else if (has_missed_next_gate(timing, track, movement)) {
      void_lap(timing, VoidReason::missed_line, report);
      take_gate(timing, track, movement, 1.0, report);
      void_lap(timing, VoidReason::missed_line, report);  // a lap that begins beyond the line would be short
    } else {
      if (finishes_too_early(timing, track, movement)) void_lap(timing, VoidReason::missed_line, report);
      return;
    }
  }
}

}  // namespace ortholap::sim
