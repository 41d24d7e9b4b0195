#pragma once

#include <vector>

#include "sim/race/world.hpp"
#include "view/ground/ground.hpp"

namespace ortholap::app {

// Where that car will be over the next seconds: along the racing line if it is lapping, and straight on otherwise.
// The first entry is the car at `shown`, now.
std::vector<view::Forecast> forecast_path(const sim::World& world, int car, const geo::Pose& shown);

}  // namespace ortholap::app
