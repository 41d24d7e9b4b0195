#pragma once

#include <optional>

#include "sim/driver/cockpit.hpp"
#include "sim/driver/line_follower.hpp"
#include "sim/rivals/lanes.hpp"
#include "sim/rivals/traffic.hpp"

namespace ortholap::sim {

// How to drive among other cars at this moment.
struct Tactics {
  Lane lane = Lane::line;
  Intent intent;                    // relative to that lane
  std::optional<SpeedGoal> behind;  // the most that the cars ahead allow
};

// Follows, overtakes and leaves room. `lane` is the one that car `self` is in, and `pace` its pace on a clear road.
Tactics choose_tactics(const track::Track& track, const Lanes& lanes, const Traffic& traffic, int self, Lane lane,
                       double pace);

}  // namespace ortholap::sim
