#pragma once

#include <vector>

#include "course/course.hpp"
#include "course/shape/polyline.hpp"
#include "geo/local_frame.hpp"

namespace ortholap::course {

// A spline through points typed in further apart would swing wide of them, so a curve is fitted to those first.
inline constexpr double kLongestSplineGapM = 60.0;

// The points that the road's spline runs through. Throws std::invalid_argument.
Polyline centreline_path(const Course& course, const geo::LocalFrame& frame);

// One for each point of that path, with the width and banking that the stretches give it.
std::vector<track::RoadPoint> road_points(const Course& course, const Polyline& path);

}  // namespace ortholap::course
