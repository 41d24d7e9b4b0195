#pragma once

#include "sim/race/sighting.hpp"
#include "sim/race/world.hpp"

namespace ortholap::sim {

// A closing speed above which a rival spins: 29 km/h, far more than wheels banging in a corner.
inline constexpr double kHardHitMps = 8.0;

// The next state of car `index`. Of `world` it reads the setup, the clock and last tick's collisions; it knows the
// other cars only from `cars`.
Car step_car(Car car, int index, Command command, const World& world, Sightings cars, std::vector<Event>& events);

}  // namespace ortholap::sim
