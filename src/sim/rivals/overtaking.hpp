#pragma once

#include "sim/rivals/seat.hpp"

// Where on the road to drive among other cars: passing them, and leaving them room.
namespace ortholap::sim {

// Gives each neighbour its side, and moves the seat to the lane on its own side of the nearest that has one.
void choose_lane(Seat& seat);

// The least shift from the lane that clears those cars. This also steers round one that stands where no lane is free.
double clear_shift_m(const Seat& seat);

// Two cars of one pace would stay side by side for laps and block the road, so a rival that is beaten lifts.
double pace_in_traffic(const Seat& seat);

}  // namespace ortholap::sim
