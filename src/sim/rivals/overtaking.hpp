#pragma once

#include "sim/rivals/seat.hpp"

// Where on the road to drive among other cars: passing them, and leaving them room.
namespace ortholap::sim {

// Gives each neighbour its side, and moves the seat to the lane on its own side of the nearest that has one.
// With no such car, it makes for the `preferred` lane.
void choose_lane(Seat& seat, Lane preferred);

// The shift from the lane, nearest to the wanted one, that clears those cars. This also steers round one that stands
// where no lane is free.
double clear_shift_m(const Seat& seat, double wanted_m);

}  // namespace ortholap::sim
