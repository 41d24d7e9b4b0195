#pragma once

#include "view/paint/trees.hpp"

namespace ortholap::view {

// A patchwork of fields, hedges and woods over the meadow, the same wherever on Earth the car goes.
void paint_fields(Sheet& sheet, Grove& grove);

// Mown grass along the road.
void paint_lawn(Sheet& sheet, const RoadView& road);
// Clumps of trees behind the run-off.
void plant_roadside(const Sheet& sheet, const RoadView& road, Grove& grove);

}  // namespace ortholap::view
