#include "course/route/tracing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "course/shape/arcs.hpp"
#include "course/shape/nearness.hpp"

namespace ortholap::course {

std::vector<Vec2> without_spurs(const std::vector<Vec2>& points, double reach_m) {
  constexpr double kStepM = 2.0;
  constexpr std::size_t kLongestSpurSteps = 60;
  std::vector<Vec2> kept;
  const auto add = [&](Vec2 point) {
    for (std::size_t i = kept.size() - std::min(kept.size(), kLongestSpurSteps); i < kept.size(); ++i) {
      const double gap_m = geo::distance(kept[i], point);
      // Backing straight up, the point lies nearer to an earlier one than the last does.
      const bool backs_up = i + 2 == kept.size() && gap_m < kStepM;
      if (backs_up || (gap_m<reach_m&& static_cast<double>(kept.size() - i) * kStepM> 2.5 * reach_m)) {
        while (i + 1 < kept.size() && geo::distance(kept[i + 1], point) < geo::distance(kept[i], point)) ++i;
        kept.resize(i + 1);
        return;
      }
    }
    kept.push_back(point);
  };
  Vec2 pen = points.empty() ? Vec2() : points.front();
  if (!points.empty()) kept.push_back(pen);
  for (const Vec2 point : points) {
    while (geo::distance(pen, point) >= kStepM) {
      pen += geo::unit(point - pen) * kStepM;
      add(pen);
    }
  }
  return kept;
}

Polyline with_round_corners(const Polyline& path, double radius_m) {
  constexpr double kSharpRad = 0.4;
  constexpr double kArcStepRad = 0.3;
  const auto wanted_m = [&](int i) {
    const double turn = std::min(std::abs(path.turn_rad(i)), 2.9);
    return turn < kSharpRad ? 0.0 : radius_m * std::tan(turn / 2.0);
  };
  // Two corners share the side between them by their needs.
  const auto room_m = [&](int i, int neighbour, double side_m) {
    return 0.95 * side_m * wanted_m(i) / (wanted_m(i) + wanted_m(neighbour));
  };
  std::vector<Vec2> points;
  for (int i = 0; i < path.size(); ++i) {
    if (wanted_m(i) == 0.0) {
      points.push_back(path.point(i));
      continue;
    }
    const double turn = path.turn_rad(i);
    const double cut_m =
        std::min({wanted_m(i), room_m(i, i - 1, path.segment_m(i - 1)), room_m(i, i + 1, path.segment_m(i))});
    const Vec2 before = geo::unit(path.point(i) - path.point(i - 1));
    const Vec2 to_centre = geo::left_of(before) * (cut_m / std::tan(turn / 2.0));
    const Vec2 centre = path.point(i) - before * cut_m + to_centre;
    const int steps = static_cast<int>(std::ceil(std::abs(turn) / kArcStepRad));
    for (int step = 0; step <= steps; ++step) {
      const double angle = turn * step / steps;
      points.push_back(centre - geo::rotated(to_centre, {std::cos(angle), std::sin(angle)}));
    }
  }
  return {std::move(points), path.closed()};
}

Polyline with_passes_parted(const Polyline& path, double gap_m) {
  constexpr double kStepM = 2.0;
  constexpr double kSameRoadM = 2.5;
  constexpr int kLeastRun = 8;    // points; a crossing brings fewer together
  constexpr int kEasePoints = 8;  // beyond a run's ends
  const Polyline even = path.resampled(kStepM);
  const std::vector<std::optional<Vec2>> ways = ways_to_other_parts(even, kSameRoadM);
  const int count = even.size();
  std::vector<double> shares(count);
  for (int i = 0, run = 0; i < count + kLeastRun; ++i) {
    run = (i < count || even.closed()) && ways[i % count] ? run + 1 : 0;
    for (int near = i - kLeastRun - kEasePoints; run >= kLeastRun && near <= i + kEasePoints; ++near) {
      if (!even.closed() && (near < 0 || near >= count)) continue;
      double& share = shares[(near + count) % count];
      share = std::max(share, 1.0 - 1.0 * std::max({i - kLeastRun - near, near - i, 0}) / kEasePoints);
    }
  }
  if (std::all_of(shares.begin(), shares.end(), [](double share) { return share == 0.0; })) return path;

  const auto keeping = [&](double side) {
    std::vector<Vec2> points;
    for (int i = 0; i < count; ++i) {
      // At the tip of a turn straight back there is no side to keep to.
      const Vec2 chord = even.point(i + 2) - even.point(i - 2);
      const bool is_tip = shares[i] > 0.0 && geo::length(chord) < 1.9 * kStepM;
      if (!is_tip) points.push_back(even.point(i) + geo::left_of(geo::unit(chord)) * (side * shares[i] * gap_m / 2.0));
    }
    return simplified({std::move(points), even.closed()}, 0.3);
  };
  const Polyline left = keeping(1.0);
  const Polyline right = keeping(-1.0);
  constexpr int kMostCrossings = 20;
  return crossing_count(left, kMostCrossings) < crossing_count(right, kMostCrossings) ? left : right;
}

}  // namespace ortholap::course
