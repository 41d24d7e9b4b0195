#pragma once

#include "sim/driver/line_follower.hpp"
#include "sim/race/lanes.hpp"
#include "sim/race/traffic.hpp"

namespace ortholap::sim {

// How to drive among other cars at this moment.
struct Tactics {
  Lane lane = Lane::line;
  Intent intent;  // relative to that lane
};

// Follows, overtakes and leaves room. `lane` is the one that car `self` is in, and `pace` its pace on a clear road.
Tactics choose_tactics(const track::Track& track, const Lanes& lanes, const Traffic& traffic, int self, Lane lane,
                       double pace);

}  // namespace ortholap::sim
