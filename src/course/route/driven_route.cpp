#include "course/route/driven_route.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "course/route/route_finder.hpp"
#include "course/route/tracing.hpp"
#include "course/shape/arcs.hpp"

namespace ortholap::course {
namespace {

constexpr double kShortestDriveM = 200.0;
constexpr double kDriveStepM = 4.0;

// The last loop that meets itself at no more than this angle.
std::optional<Polyline> last_loop(const Polyline& even, double least_cosine) {
  constexpr double kMeetsM = 12.0;  // the other side of the same street
  const int fewest = static_cast<int>(kShortestDriveM / kDriveStepM);
  const auto heading = [&](int i) { return geo::unit(even.point(i + 1) - even.point(i - 1)); };
  const auto gap_m = [&](int i, int j) { return geo::distance(even.point(i), even.point(j)); };
  for (int last = even.size() - 1; last >= fewest; --last) {
    for (int first = last - fewest; first >= 0;) {
      if (gap_m(first, last) > kMeetsM || geo::dot(heading(first), heading(last)) < least_cosine) {
        first -= std::max(1, static_cast<int>((gap_m(first, last) - kMeetsM) / kDriveStepM));
        continue;
      }
      while (first > 0 && gap_m(first - 1, last) < gap_m(first, last)) --first;
      while (last > first + fewest && gap_m(first, last - 1) < gap_m(first, last)) --last;
      // Without its tips, the join leans gently from one pass to the other.
      return Polyline({even.points().begin() + first + 2, even.points().begin() + last - 1}, true);
    }
  }
  return std::nullopt;
}

Polyline loop_or_stretch(const Polyline& drive) {
  constexpr double kNearlyHomeM = 50.0;
  const Polyline even = drive.resampled(kDriveStepM);
  // Where a figure of eight only crosses itself, it has not yet closed.
  for (const double least_cosine : {0.7, -0.5}) {
    if (std::optional<Polyline> loop = last_loop(even, least_cosine)) return *std::move(loop);
  }
  return {even.points(), geo::distance(even.point(0), even.points().back()) < kNearlyHomeM};
}

std::vector<Waypoint> waypoints_along(const Polyline& path, const StreetNetwork& network) {
  constexpr double kOnStreetM = 9.0;
  constexpr double kStreetStepM = 60.0;
  constexpr double kFreehandStepM = 12.0;
  std::vector<Waypoint> waypoints;
  double last_m = -kStreetStepM;
  bool was_off = false;
  const Polyline even = path.resampled(kFreehandStepM);
  for (int i = 0; i < even.size(); ++i) {
    const auto is_off = [&](int point) { return network.spots_near(even.point(point), kOnStreetM).empty(); };
    const bool off = is_off(i);
    const bool is_last = i + 1 == even.size() && !even.closed();
    if (off || was_off || is_off(i + 1) || is_last || even.s_of(i) - last_m >= kStreetStepM) {
      waypoints.push_back({network.frame().to_wpos(even.point(i)), off || was_off});
      last_m = even.s_of(i);
    }
    was_off = off;
  }
  return waypoints;
}

bool keeps_to(const StreetRoute& route, const Polyline& path, const geo::LocalFrame& frame) {
  constexpr double kStrayM = 25.0;
  if (route.problem || std::abs(route.length_m / path.length_m() - 1.0) > 0.15) return false;
  const std::vector<Vec2> points = points_of(route, frame);
  return std::all_of(points.begin(), points.end(), [&](Vec2 at) { return path.nearest(at).distance_m < kStrayM; });
}

}  // namespace

StreetRoute driven_route(std::span<const geo::Wpos> trail, std::shared_ptr<const StreetNetwork> network) {
  constexpr double kBackedOverM = 6.0;
  constexpr double kWobbleM = 1.0;
  constexpr double kBesideStreetM = 6.0;
  const geo::LocalFrame frame = network->frame();
  std::vector<Vec2> points;
  points.reserve(trail.size());
  for (const geo::Wpos place : trail) points.push_back(frame.to_local(place));
  points = without_spurs(points, kBackedOverM);
  if (points.size() < 2 || Polyline(points, false).length_m() < kShortestDriveM) {
    return {.problem = RouteRemark{trail.empty() ? frame.origin() : trail.back(),
                                   fmt::format("Drive at least {} m first: round a loop for a circuit, or along a "
                                               "stretch for a stage.",
                                               kShortestDriveM)}};
  }
  const Polyline path = loop_or_stretch({std::move(points), false});
  const std::vector<Waypoint> waypoints = waypoints_along(path, *network);
  RouteFinder finder(std::move(network));
  StreetRoute route = finder.route(waypoints, path.closed());
  if (!keeps_to(route, path, frame)) route = route_over(simplified(path, kWobbleM), finder.network(), kBesideStreetM);
  route.stops.clear();
  route.notes.clear();
  return route;
}

}  // namespace ortholap::course
