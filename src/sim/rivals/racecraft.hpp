#pragma once

#include "sim/rivals/seat.hpp"

namespace ortholap::sim {

// What a driver's character adds to the rules below.
struct Tactics {
  Lane preferred = Lane::line;  // while no other car decides the lane
  bool brakes_late = false;
  bool runs_wide = false;
};

// The command for a car among others, by three rules in this order:
//  1. A car that is alongside, or soon will be, decides the lane: each takes the one on its own side.
//  2. Within the lane, keep clear of every such car.
//  3. Stay behind whatever is still in the way.
// The seat is left in the lane that was chosen.
Command race_from(Seat& seat, const Car& car, const Tactics& tactics);

}  // namespace ortholap::sim
