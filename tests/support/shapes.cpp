#include "support/shapes.hpp"

#include <cmath>
#include <functional>

#include "geo/exact_math.hpp"
#include "geo/units.hpp"

namespace ortholap::test {
namespace {

using geo::kPi;
using geo::Vec2;

// `point_at` takes the share of a lap, from the finish line.
track::TrackDef closed_track(const std::function<Vec2(double)>& point_at, double rough_length_m, double width_m) {
  const auto pose_at = [&](double share) {
    return geo::Pose{point_at(share), geo::unit(point_at(share + 1e-6) - point_at(share - 1e-6))};
  };
  track::TrackDef def;
  const int count = static_cast<int>(rough_length_m / 4.0);
  for (int i = 0; i < count; ++i)
    def.road.push_back({point_at(static_cast<double>(i) / count), width_m / 2, width_m / 2});
  for (const int third : {1, 2, 3}) {
    const geo::Pose pose = pose_at(third % 3 / 3.0);
    const Vec2 to_left = geo::left_of(pose.forward) * (width_m / 2.0);
    def.gates.push_back(
        {third == 3 ? "finish" : "sector " + std::to_string(third), pose.position + to_left, pose.position - to_left});
  }
  def.grid = pose_at(1.0 - 15.0 / rough_length_m);
  return def;
}

}  // namespace

track::TrackDef circle_track(double radius_m, double width_m) {
  const auto point_at = [=](double share) {
    return Vec2{0.0, radius_m} + geo::exact::turn((share - 0.25) * 2.0 * kPi) * radius_m;
  };
  return closed_track(point_at, 2.0 * kPi * radius_m, width_m);
}

track::TrackDef oval_track(double straight_m, double radius_m, double width_m) {
  const double half_m = straight_m + kPi * radius_m;
  const auto point_at = [=](double share) {
    const double from_corner_m = std::fmod((share + 1.0) * 2.0 * half_m + straight_m / 2.0, 2.0 * half_m);
    const double s_m = std::fmod(from_corner_m, half_m);
    const Vec2 from_centre =
        s_m < straight_m
            ? Vec2{s_m - straight_m / 2.0, -radius_m}
            : Vec2{straight_m / 2.0, 0.0} + geo::exact::turn((s_m - straight_m) / radius_m - kPi / 2.0) * radius_m;
    return Vec2{0.0, radius_m} + (from_corner_m < half_m ? from_centre : -from_centre);
  };
  return closed_track(point_at, 2.0 * half_m, width_m);
}

track::TrackDef pit_oval_track() {
  track::TrackDef def = oval_track(700.0, 60.0);
  def.pit_lane.emplace();
  return def;
}

track::TrackDef figure_of_eight_track(double reach_m, double width_m) {
  const auto point_at = [=](double share) {
    const Vec2 turn = geo::exact::turn((share + 0.06) * 2.0 * kPi);
    return Vec2{turn.y, turn.x * turn.y} * reach_m;
  };
  return closed_track(point_at, 6.1 * reach_m, width_m);
}

}  // namespace ortholap::test
