#include "course/road_points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "course/shape/curve_fit.hpp"
#include "geo/easing.hpp"

namespace ortholap::course {
namespace {

// One wrong digit sends a point far out and the road straight back, which would pass for a very long hairpin.
void refuse_stray_points(const std::vector<Vec2>& points, bool closed) {
  constexpr double kLeastStrayM = 500.0;
  constexpr double kMostNeighbourGaps = 20.0;  // the two legs then lie within 3 degrees
  const std::size_t count = points.size();
  for (std::size_t i = closed ? 0 : 1; i < (closed ? count : count - 1); ++i) {
    const Vec2 before = points[(i + count - 1) % count];
    const Vec2 after = points[(i + 1) % count];
    const double stray_m = std::min(geo::distance(points[i], before), geo::distance(points[i], after));
    if (stray_m < std::max(kLeastStrayM, kMostNeighbourGaps * geo::distance(before, after))) continue;
    throw std::invalid_argument(
        fmt::format("centreline[{}]: it lies {:.0f} m from the points before and after it; correct it, or add points "
                    "round the turn",
                    i, stray_m));
  }
}

// 1 within the stretch, easing to 0 beyond its ends.
double share_of_stretch(const Stretch& stretch, const Polyline& path, double s_m) {
  constexpr double kEaseM = 40.0;
  double outside_m = std::max({stretch.from_m - s_m, s_m - stretch.to_m, 0.0});
  if (path.closed()) outside_m = std::min({outside_m, path.wrap(stretch.from_m - s_m), path.wrap(s_m - stretch.to_m)});
  return geo::smooth_step(std::max(0.0, 1.0 - outside_m / kEaseM));
}

track::RoadPoint road_point(const Course& course, const Polyline& path, int index) {
  double width_m = course.width_m;
  double shift_m = 0.0;
  double banking_deg = 0.0;
  for (const Stretch& stretch : course.stretches) {
    const double share = share_of_stretch(stretch, path, path.s_of(index));
    width_m =
        geo::mix(width_m, stretch.width_m.value_or(width_m) + stretch.extra_left_m + stretch.extra_right_m, share);
    shift_m += share * (stretch.extra_left_m - stretch.extra_right_m) / 2.0;
    banking_deg = std::max(banking_deg, stretch.banking_deg * share);
  }
  // Road added on one side moves the middle. Moving it square to a long chord opens a corner, where moving it along
  // each normal would pinch the inside edge to a point.
  constexpr double kChordReachM = 40.0;
  const Vec2 shift = shift_m == 0.0 ? Vec2() : geo::left_of(path.direction(path.s_of(index), kChordReachM)) * shift_m;
  return {path.point(index) + shift, width_m / 2.0, width_m / 2.0, banking_deg};
}

}  // namespace

Polyline centreline_path(const Course& course, const geo::LocalFrame& frame) {
  std::vector<Vec2> points;
  points.reserve(course.centreline.size());
  for (const geo::Wpos place : course.centreline) points.push_back(frame.to_local(place));
  if (!std::all_of(points.begin(), points.end(), [](Vec2 point) { return geo::length(point) <= kMaxLengthM; })) {
    throw std::invalid_argument("centreline: it lies over 100 km from the grid; write each place as [lat, lng]");
  }
  Polyline path(points, course.closed);
  if (path.length_m() < kMinLengthM || path.length_m() > kMaxLengthM) {
    throw std::invalid_argument(fmt::format("centreline: it is {:.0f} m long; use {} m to {} km", path.length_m(),
                                            kMinLengthM, kMaxLengthM / 1000.0));
  }
  refuse_stray_points(points, course.closed);
  for (int i = 0; i < path.segment_count(); ++i) {
    if (path.segment_m(i) > kLongestSplineGapM) return {spline_points(fit_curve(path, 0.0), 0.0), course.closed};
  }
  return path;
}

std::vector<track::RoadPoint> road_points(const Course& course, const Polyline& path) {
  std::vector<track::RoadPoint> points;
  points.reserve(path.points().size());
  for (int i = 0; i < path.size(); ++i) points.push_back(road_point(course, path, i));
  return points;
}

}  // namespace ortholap::course
