#include "course/route/lap_shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "course/shape/arcs.hpp"
#include "geo/units.hpp"

namespace ortholap::course {

LapShape lap_shape(const Polyline& path) {
  constexpr double kStraightWithinM = 4.0;  // of its chord, so that a car need not steer
  constexpr double kOneCornerM = 45.0;      // turns the same way and nearer than this are one corner
  constexpr double kCornerRad = geo::deg_to_rad(30.0);
  constexpr double kSlowRad = geo::deg_to_rad(70.0);
  const Polyline outline = simplified(path, kStraightWithinM);
  LapShape shape{.length_m = path.length_m()};
  // A lap's first point is kept wherever it lies, so the turns are counted from the end of its longest side.
  int first = 0;
  for (int i = 0; i < outline.segment_count(); ++i) {
    if (outline.segment_m(i) > outline.segment_m(first)) first = i;
  }
  double turn_rad = 0.0;
  double straight_m = 0.0;
  for (int i = first + 1; i <= first + outline.size(); ++i) {
    const bool runs_on = std::abs(outline.turn_rad(i - 1)) < geo::deg_to_rad(4.0);
    straight_m = outline.segment_m(i - 1) + (runs_on ? straight_m : 0.0);
    shape.straight_m = std::max(shape.straight_m, straight_m);
    turn_rad += outline.turn_rad(i);
    if (outline.segment_m(i) < kOneCornerM && turn_rad * outline.turn_rad(i + 1) > 0.0) continue;
    shape.corners += std::abs(turn_rad) > kCornerRad ? 1 : 0;
    shape.slow_corners += std::abs(turn_rad) > kSlowRad ? 1 : 0;
    turn_rad = 0.0;
  }
  return shape;
}

std::string lap_facts(const LapShape& shape) {
  return fmt::format("{:.2f} km, {} corner{}, a straight of {:.0f} m", shape.length_m / 1000.0, shape.corners,
                     shape.corners == 1 ? "" : "s", std::round(shape.straight_m / 10.0) * 10.0);
}

}  // namespace ortholap::course
