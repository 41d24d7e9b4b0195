#include "course/shape/nearness.hpp"

#include <algorithm>
#include <cmath>

namespace ortholap::course {

std::vector<std::optional<Vec2>> ways_to_other_parts(const Polyline& even, double reach_m) {
  const double step_m = even.length_m() / even.segment_count();
  std::vector<std::optional<Vec2>> ways(even.size());
  for (int i = 0; i < even.size(); ++i) {
    double least_m = reach_m;
    for (int j = 0; j < even.segment_count();) {
      const Vec2 along = even.point(j + 1) - even.point(j);
      const Vec2 to_start = even.point(j) - even.point(i);
      const Vec2 way = to_start + along * std::clamp(-geo::dot(to_start, along) / geo::dot(along, along), 0.0, 1.0);
      const double gap_m = geo::length(way);
      const int apart = even.closed() ? std::min(std::abs(j - i), even.size() - std::abs(j - i)) : std::abs(j - i);
      if (gap_m < least_m && (apart - 2) * step_m > 2.0 * gap_m) {
        least_m = gap_m;
        ways[i] = way;
      }
      j += std::max(1, static_cast<int>((gap_m - reach_m) / step_m) - 1);  // those between are too far
    }
  }
  return ways;
}

std::optional<Vec2> nearest_approach(const Polyline& even, double reach_m) {
  const std::vector<std::optional<Vec2>> ways = ways_to_other_parts(even, reach_m);
  std::optional<Vec2> nearest;
  for (int i = 0; i < even.size(); ++i) {
    const std::optional<Vec2>& way = ways[i];
    if (!way || geo::length(*way) >= reach_m) continue;
    reach_m = geo::length(*way);
    nearest = even.point(i);
  }
  return nearest;
}

}  // namespace ortholap::course
