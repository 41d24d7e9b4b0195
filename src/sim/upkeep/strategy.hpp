#pragma once

#include <vector>

#include "sim/race/world.hpp"

// When to stop, and for what. Rivals go by it, and the HUD shows it.
namespace ortholap::sim {

struct PlannedStop {
  int lap = 0;  // at whose end, from 1
  Compound tyres = Compound::soft;
};

// The quickest way to the flag, for the forecast and for how hard this driver has been on the tyres so far.
struct StopPlan {
  std::vector<PlannedStop> stops;
  int window_from_lap = 0;  // the laps on which the first of them costs next to nothing more; 0 with no stop
  int window_to_lap = 0;
  Compound tyres_now = Compound::soft;  // the best for a stop at the next chance
  double cost_now_s = 0.0;              // and what that stop would lose against the plan
};

// The car's mean lap so far, or a guess at it. Needs a road.
double usual_lap_s(const Car& car, const CarContext& context);

StopPlan plan_stops(const Car& car, const CarContext& context);

// The set with which the quickest plan begins.
Compound starting_tyres(const Car& car, const CarContext& context);

// What an AI driver tells its crew in this tick.
Command::Call crew_call(const World& world, int index);

// What one more press of a human's key tells the crew: a stop for the tyres that it advises, then for each of the
// others, and then none. On the grid it is the next set to start on.
Command::Call next_call(const World& world, int index);

// The place in which a car would come out if it stopped now, or will if it is stopping.
int rejoin_position(const World& world, int index);

}  // namespace ortholap::sim
