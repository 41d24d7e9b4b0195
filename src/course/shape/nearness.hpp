#pragma once

#include <optional>
#include <vector>

#include "course/shape/polyline.hpp"

// Where a path of evenly spaced points comes near itself. Another part of it is one that lies twice as far along the
// path as the crow flies, so more of the same bend is not.
namespace ortholap::course {

// For each point, the way to the nearest place on another part within reach.
std::vector<std::optional<Vec2>> ways_to_other_parts(const Polyline& even, double reach_m);

// The place at which it comes nearest to another part, if that is within reach.
std::optional<Vec2> nearest_approach(const Polyline& even, double reach_m);

}  // namespace ortholap::course
