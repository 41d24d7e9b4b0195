#pragma once

#include <optional>

#include "sim/driver/cockpit.hpp"
#include "sim/rivals/seat.hpp"

namespace ortholap::sim {

// The most speed that the cars ahead allow a driver who is making for that shift from its lane.
std::optional<SpeedGoal> speed_behind(const Seat& seat, double shift_m);

}  // namespace ortholap::sim
