#pragma once

#include "sim/race/world.hpp"

namespace ortholap::sim {

// There is wear, rain or damage, so tyres can be chosen and a pit lane has stops.
inline bool has_upkeep(const Setup& setup) { return setup.wear > 0.0 || setup.weather != Weather::dry || setup.damage; }

// Gives a new world its sky and its routes through the pits, and each car its tyres and fuel.
void begin_upkeep(World& world);

// The ideal lap of a `wet` run, on new wet tyres. Needs a road.
Plan wet_plan(const track::Track& track, const CarSpec& car, const Plan& dry);

Handling handling_of(const Car& car, const CarSpec& spec, double wetness);

// Where a car was when the tick began.
struct Mileage {
  double odometer_m = 0.0;
  double progress_m = 0.0;
};

// After a car has moved: takes its call, wears its tyres, burns its fuel, and begins its stop.
void step_upkeep(Car& car, Command::Call call, Mileage before, const CarContext& context);

}  // namespace ortholap::sim
