#pragma once

#include <vector>

#include "course/shape/polyline.hpp"

// From the middles of streets to a tracing of a road that a car could drive.
namespace ortholap::course {

// Without each short excursion that comes back within reach of where it left: a spin, or a turn into a drive and out.
std::vector<Vec2> without_spurs(const std::vector<Vec2>& points, double reach_m);

// Each sharp turn becomes an arc of the radius, or of as much as the sides beside it have room for.
Polyline with_round_corners(const Polyline& path, double radius_m);

// Where it goes up a road and back down the same, the two passes move to either side, the gap apart.
Polyline with_passes_parted(const Polyline& path, double gap_m);

}  // namespace ortholap::course
