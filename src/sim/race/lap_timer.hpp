#pragma once

#include <optional>

#include "sim/race/lap.hpp"
#include "sim/race/reporter.hpp"
#include "track/track.hpp"

// The lap timer watches one car. It changes nothing but its own Timing, and emits events.
namespace ortholap::sim {

// A line counts only for a car this near to it along the road, so never for one on the other level of a crossover.
// A car that gets this far beyond it has missed it.
inline constexpr double kGateReachM = 50.0;

// What a car did during one tick.
struct Movement {
  std::int64_t tick = 0;  // it lasts from this tick to the next
  geo::Vec2 from;
  geo::Vec2 to;
  double progress_m = 0.0;  // at `to`; without a road, the distance driven
  VoidReason offence = VoidReason::none;
  bool last_lap = false;
  double penalty_s = 0.0;  // added to the last lap, if it ends now
};

// Positive beyond the line.
inline double past_gate_m(const track::Gate& gate, geo::Vec2 point) {
  return geo::cross(geo::unit(gate.right - gate.left), point - gate.left);
}

// The share of the way from `from` to `to` at which the gate is crossed, forwards and between its ends.
std::optional<double> crossing(const track::Gate& gate, geo::Vec2 from, geo::Vec2 to);

// A timer that waits for the car to cross the line: the finish of a circuit, or the first gate of a stage.
Timing timing_from_line(const track::Track& track);

// Starts lap 1 at that tick, wherever the car stands.
void start_from_rest(Timing& timing, const track::Track& track, std::int64_t tick, const Reporter& report);

void step_timer(Timing& timing, const track::Track& track, const Movement& movement, const Reporter& report);

}  // namespace ortholap::sim
