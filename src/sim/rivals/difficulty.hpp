#pragma once

#include "sim/setup.hpp"

// How the difficulty and a driver's character become a pace.
namespace ortholap::sim {

// That rival's lap on a clear road, as a multiple of the ideal lap.
double lap_time_share(int difficulty, const Character& character);

// The difficulty at which someone with that best lap is as quick as the front of the field, and so has a race to win.
// `ideal_lap_s` is the plan's for the same car and course.
int suggest_difficulty(double best_lap_s, double ideal_lap_s);

}  // namespace ortholap::sim
