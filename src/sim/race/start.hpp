#pragma once

#include "sim/race/world.hpp"

namespace ortholap::sim {

inline constexpr int kTicksPerLight = 72;  // 0.6 s: quicker than the real lights, since a player restarts often

// True when lap 1 begins at World::start_tick, and false when it begins at the line.
bool starts_on_the_clock(const Car& car, const CarContext& context, Start start);

// A circuit with less than two lengths of road for each car would be one queue, with no front to move off. There, cars
// pass through each other.
inline bool is_overcrowded(const CarContext& context) {
  const auto cars = static_cast<double>(context.setup.entrants.size());
  return context.track.closed() && context.track.length_m() < 2.0 * context.spec.length_m * cars;
}

}  // namespace ortholap::sim
