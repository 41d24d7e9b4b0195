#pragma once

#include <string>
#include <vector>

#include "sim/race/world.hpp"
#include "support/solo.hpp"

namespace ortholap::test {

// What a steward saw of one race. It goes by the cars' places on the ground and the events, not by their own counters.
struct RaceAudit {
  int car_laps = 0;
  int crashes = 0;
  int touches = 0;  // ticks on which one car met another, counted for both
  int void_laps = 0;
  int recoveries = 0;            // a driver gave up and asked to be put back
  double longest_stuck_s = 0.0;  // within 10 m of one place, outside the pits
  double longest_stand_s = 0.0;  // below walking pace, outside its stop
  int penalties = 0;
  int stops = 0;
  int player_position = 0;
  double ideal_laps = 0.0;          // all the cars' time, in ideal laps
  std::vector<std::string> faults;  // a car that did not finish, a lap lost or counted twice, results that disagree
};

// Runs the race to its end, with the autopilot in the player's car.
RaceAudit audit_race(const sim::Setup& setup, const std::shared_ptr<const sim::Plan>& plan = nullptr);

}  // namespace ortholap::test
