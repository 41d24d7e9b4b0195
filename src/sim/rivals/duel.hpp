#pragma once

#include <optional>

#include "sim/driver/line_follower.hpp"
#include "sim/rivals/seat.hpp"

// A fight for a place: when to attack, when to cover the inside, and who gives way.
namespace ortholap::sim {

// Whether to pull out from behind that car, which it nears at that speed.
bool is_worth_passing(const Seat& seat, const Neighbour& other, double closing_mps);

// Whether this is the moment for a driver's one move before a corner: a car that may pass is close, and not yet beside
// it.
bool is_time_to_defend(const Seat& seat);

// The lane that leaves the way free for a car that is about to lap this one, if one is close behind.
std::optional<Lane> lane_to_be_lapped_in(const Seat& seat);

// The driver's pace among these cars. Its shift is left at 0.
Intent pace_in_traffic(const Seat& seat);

}  // namespace ortholap::sim
