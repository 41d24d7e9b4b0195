#pragma once

#include <optional>
#include <string>

#include "sim/line/plan.hpp"

namespace ortholap::sim {

// A turn that a car cannot get round on the road in one go, even at full lock.
struct TightTurn {
  double s_m = 0.0;       // along the centreline
  double radius_m = 0.0;  // of the best line through it
  std::string where;      // "T3 Hairpin", or "the turn at 420 m"
};

// The worst such turn, or none when the car can lap the track. `plan` is that car's for that track.
std::optional<TightTurn> turn_too_tight(const track::Track& track, const CarSpec& car, const Plan& plan);

}  // namespace ortholap::sim
