#include "sim/line/path.hpp"

#include <algorithm>
#include <cmath>

#include "sim/car/physics.hpp"
#include "sim/line/corridor.hpp"

namespace ortholap::sim {
namespace {

constexpr double kShortestStepM = 1e-3;
constexpr double kKerbNearM = 0.15;  // a wheel this near a kerb counts as on it, since no driver is exact

// One rule stands in for the zones that the FIA draws: the straight with the finish line, and the two longest others
// that end in a corner slow enough to overtake into.
constexpr double kCornerRadiusM = 125.0;  // a gentler bend is taken flat out
constexpr double kDrsRadiusM = 250.0;     // a tighter bend needs the wing, and ends a straight
constexpr double kLeastStraightM = 380.0;
constexpr double kCornerReachM = 120.0;  // from the end of a straight to its corner
constexpr double kLongestZoneM = 850.0;
constexpr std::size_t kMostDrsZones = 3;

struct Straight {
  int end = 0;  // the point after its last
  double length_m = 0.0;
  bool has_finish = false;
};

bool is_tighter_than(const PathPoint& point, double radius_m) {
  return std::abs(point.curvature_per_m) * radius_m > 1.0;
}

bool leads_into_corner(const Path& path, int index) {
  for (double run_m = 0.0; run_m < kCornerReachM && path.points[index].step_m > 0.0; index = path.after(index)) {
    if (is_tighter_than(path.points[index], kCornerRadiusM)) return true;
    run_m += path.points[index].step_m;
  }
  return false;
}

std::vector<Straight> drs_straights(const Path& path) {
  const auto bends = [](const PathPoint& point) { return is_tighter_than(point, kDrsRadiusM); };
  const auto first_bend = std::find_if(path.points.begin(), path.points.end(), bends) - path.points.begin();
  std::vector<Straight> straights;
  Straight straight{path.closed ? static_cast<int>(first_bend) % path.size() : 0};
  for (int step = 0; step < path.size(); ++step) {
    straight.length_m += path.points[straight.end].step_m;
    straight.end = path.after(straight.end);
    straight.has_finish = straight.has_finish || (path.closed && straight.end == 0);
    if (step + 1 < path.size() && !bends(path.points[straight.end])) continue;
    if (straight.length_m > kLeastStraightM && (straight.has_finish || leads_into_corner(path, straight.end))) {
      straights.push_back(straight);
    }
    straight = {straight.end};
  }
  return straights;
}

void mark_drs_zones(Path& path) {
  std::vector<Straight> straights = drs_straights(path);
  std::stable_sort(straights.begin(), straights.end(), [](const Straight& a, const Straight& b) {
    return a.has_finish != b.has_finish ? a.has_finish : a.length_m > b.length_m;
  });
  straights.resize(std::min(straights.size(), kMostDrsZones));
  for (const Straight& straight : straights) {
    double left_m = std::min(straight.length_m, kLongestZoneM);
    for (int index = path.before(straight.end); left_m > 0.0; index = path.before(index)) {
      path.points[index].drs = true;
      left_m -= path.points[index].step_m;
    }
  }
}

}  // namespace

void lay_out(Path& path, const track::Track& track) {
  for (int index = 0; index < path.size(); ++index) {
    path.points[index].position = track.stations()[index].beside(path.points[index].offset_m);
  }
  for (int index = 0; index < path.size(); ++index) {
    PathPoint& point = path.points[index];
    const geo::Vec2 step = path.points[path.after(index)].position - point.position;
    point.step_m = std::max(geo::length(step), kShortestStepM);
    point.onward = step * (1.0 / point.step_m);
  }
  if (!path.closed) {
    path.points.back().step_m = 0.0;
    path.points.back().onward = path.points[path.size() - 2].onward;
  }
  for (int index = 0; index < path.size(); ++index) {
    const PathPoint& last = path.points[path.before(index)];
    PathPoint& point = path.points[index];
    // 2 tan(turn / 2), unlike the sine, goes on growing past a right angle.
    const double cosine = std::max(dot(last.onward, point.onward), -0.9);
    point.curvature_per_m = 4.0 * cross(last.onward, point.onward) / ((1.0 + cosine) * (last.step_m + point.step_m));
  }
  if (!path.closed) {
    path.points.front().curvature_per_m = 0.0;
  }
}

void survey(Path& path, const track::Track& track, const CarSpec& car) {
  const double kerb_grip = 0.5 * (1.0 + surface_grip(track::Surface::kerb));  // under one side of the car
  for (int index = 0; index < path.size(); ++index) {
    const track::Station& station = track.stations()[index];
    PathPoint& point = path.points[index];
    const double outer_wheel_m = std::abs(point.offset_m) + wheel_offset_m(car);
    const bool on_kerb = outer_wheel_m + kKerbNearM > station.side(point.offset_m).edge_m;
    point.footing = make_footing(on_kerb ? kerb_grip : 1.0, station.banking_rad, point.curvature_per_m);
    point.drs = false;
  }
  if (car.aero.drs_drag_saving > 0.0) {
    mark_drs_zones(path);
  }
}

Path path_along(const track::Track& track, const CarSpec& car, std::span<const double> offsets_m) {
  Path path{.closed = track.closed()};
  path.points.reserve(offsets_m.size());
  for (const double offset_m : offsets_m) path.points.push_back({.offset_m = offset_m});
  lay_out(path, track);
  survey(path, track, car);
  return path;
}

}  // namespace ortholap::sim
