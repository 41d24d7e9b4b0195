#pragma once

#include "sim/race/reporter.hpp"
#include "sim/race/world.hpp"

namespace ortholap::sim {

// The share of its downforce that a car with that damage has lost.
constexpr double lost_downforce(double damage) { return 0.25 * damage; }

// Adds what a hit on a car or a wall breaks.
void take_damage(Car& car, const Collision& hit, const Reporter& report);

}  // namespace ortholap::sim
