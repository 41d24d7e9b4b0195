#pragma once

#include <vector>

#include "course/shape/polyline.hpp"

namespace ortholap::course {

// What a road needs, wherever its tracing runs. 0 asks for nothing.
struct Room {
  double gap_m = 0.0;     // between the middles of two parts that pass each other without crossing
  double radius_m = 0.0;  // of the tightest turn
};

// The road that a tracing most likely shows, as points about 2 m apart on a curve with continuous curvature.
// `noise_m` is how far the tracing's points scatter across the road.
Polyline fit_curve(const Polyline& tracing, double noise_m, Room room = {});

// Enough of a fitted curve's points for a cubic spline to give it back, from `start_s_m` on: many in a hairpin and
// few on a straight.
std::vector<Vec2> spline_points(const Polyline& curve, double start_s_m);

}  // namespace ortholap::course
