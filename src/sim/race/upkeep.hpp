#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/compound.hpp"

namespace ortholap::sim {

// The time on one set of tyres.
struct Stint {
  Compound compound = Compound::soft;
  int from_lap = 0;  // how many laps belong to earlier stints; the lap that ends in the pit lane is one of those
  std::int64_t from_tick = 0;

  friend bool operator==(const Stint&, const Stint&) = default;
};

// From `arriving` to `leaving` the car drives itself, and others pass through it.
enum class PitStage : std::uint8_t { none, arriving, standing, leaving };

// What wears out and runs down, and the stops that renew it.
struct Upkeep {
  std::vector<Stint> stints{Stint{}};  // never empty; the last is the present one
  double worn = 0.0;                   // 0 is new; at 1 the tread is gone, and the grip falls away
  double fuel_kg = 0.0;                // beyond the splash for one lap that the car's mass includes
  double tyre_work_m = 0.0;            // on all its sets, in metres of average work
  std::optional<Compound> call;        // the tyres that wait for it at the next stop
  bool call_due = false;               // it has just reached the last place to call one
  PitStage stage = PitStage::none;
  int route_point = 0;    // on the way through the pits, during a stage
  int service_ticks = 0;  // for which it has yet to stand
  std::int64_t stopped_tick = 0;

  Compound compound() const { return stints.back().compound; }
  bool is_coming_in() const { return stage == PitStage::arriving || stage == PitStage::standing; }
  int stops() const { return static_cast<int>(stints.size()) - 1; }
};

// Both run from 0 to 1.
struct Sky {
  double rain = 0.0;     // how hard it falls now
  double wetness = 0.0;  // of the road, which lags behind the rain
};

}  // namespace ortholap::sim
