#pragma once

#include "land/compose/free_ground.hpp"

namespace ortholap::land {

// A tree this far outside a tile may still shade it.
inline constexpr double kTreeReachM = 14.0;

// Maps hold no single trees, so these are put where they suit: thick in woods, in clumps in parks and gardens, along
// streets and hedges, and behind an unmapped circuit's run-off.
std::vector<Tree> plant_trees(const Surroundings& around, const Scenery& scenery, const FreeGround& ground);

}  // namespace ortholap::land
