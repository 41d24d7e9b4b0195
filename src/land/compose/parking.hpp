#pragma once

#include <vector>

#include "land/compose/free_ground.hpp"

namespace ortholap::land {

// Along the aisles of car parks.
std::vector<Vehicle> park_cars(const Surroundings& around, const Scenery& scenery, const FreeGround& ground);

}  // namespace ortholap::land
