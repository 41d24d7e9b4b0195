#pragma once

#include "sim/race/reporter.hpp"
#include "sim/race/world.hpp"

// A stop: the car drives itself in, stands while the crew works, and drives itself out.
namespace ortholap::sim {

// The number of the lap at whose end the car would next stop, from 1.
int next_stop_lap(const Car& car, const CarContext& context);

// The run has stops, and more laps follow the next chance of one.
bool may_stop(const Car& car, const CarContext& context);

// What a stop costs in all, with a usual time in the box. Needs a run with stops.
double stop_loss_s(const CarContext& context);

// For a car that races: notes the last place to call a stop, and takes over one that has called or has driven in.
void watch_pit_entry(Car& car, double progress_before_m, const CarContext& context);

// One tick of a car that has been taken over.
void make_stop(Car& car, const CarContext& context, const Reporter& report);

}  // namespace ortholap::sim
