#pragma once

#include <memory>

#include "laps/trace.hpp"

namespace ortholap::laps {

// The autopilot's flying lap, through the game's own step. Needs a road. Throws io::WorkError when it never ends.
Trace drive_flying_lap(const std::shared_ptr<const track::Track>& track, const sim::CarPtr& car,
                       const std::shared_ptr<const sim::Plan>& plan, sim::Weather weather = sim::Weather::dry);

}  // namespace ortholap::laps
