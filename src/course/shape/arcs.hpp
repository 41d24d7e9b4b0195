#pragma once

#include <vector>

#include "course/shape/polyline.hpp"

namespace ortholap::course {

// A place that the road probably passes, and how much it counts: 1 for a lone traced point.
struct Sample {
  Vec2 position;
  double weight = 1.0;
};

// Douglas and Peucker's simplification.
Polyline simplified(const Polyline& path, double tolerance_m);

// A tracing's points lie on the road, but the chords between them cut every bend. This guesses the arc over each
// chord, and gives the points and the guesses, a few metres apart.
std::vector<Sample> samples_along_arcs(const Polyline& tracing);

Polyline path_through(const std::vector<Sample>& samples, bool closed);

}  // namespace ortholap::course
