#pragma once

#include "sim/race/sighting.hpp"
#include "sim/race/world.hpp"

// What a car gains from those around it in a race, and what it owes them.
namespace ortholap::sim {

// Within this of a car ahead there is a slipstream, and DRS.
inline constexpr double kInRangeS = 1.0;

// Brings the tow, the right to DRS and the blue flag up to date.
void watch_battle(Car& car, int index, const CarContext& context, Sightings cars);

// The conditions with that slipstream, and with DRS only where it was earned.
Conditions in_battle(Conditions conditions, const Battle& battle);

}  // namespace ortholap::sim
