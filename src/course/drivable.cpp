#include "course/drivable.hpp"

#include <algorithm>
#include <cmath>

#include "cars/garage.hpp"
#include "sim/line/tight_turn.hpp"
#include "track/stages.hpp"

namespace ortholap::course {
namespace {

bool turns_tighter(const sim::CarPtr& a, const sim::CarPtr& b) { return a->min_turn_radius_m < b->min_turn_radius_m; }

std::optional<double> turn_too_tight_m(const track::Track& track, const sim::CarSpec& car) {
  // Where the car can follow the very middle, there is no need to plan a line.
  const auto is_tight = [&](const track::Station& station) {
    return std::abs(station.curvature_per_m) * car.min_turn_radius_m > 0.8;
  };
  if (std::none_of(track.stations().begin(), track.stations().end(), is_tight)) return std::nullopt;
  const std::optional<sim::TightTurn> turn = sim::turn_too_tight(track, car, sim::make_plan(track, car));
  return turn ? std::optional(turn->s_m) : std::nullopt;
}

}  // namespace

std::optional<double> road_overlap_m(const track::Track& track) {
  const std::vector<track::Station>& stations = track.stations();
  double reach_m = 0.0;
  for (const track::Station& station : stations)
    reach_m = std::max({reach_m, 2.0 * station.left.edge_m, 2.0 * station.right.edge_m});
  std::optional<double> worst;
  double deepest_m = 0.25;  // less would pass for a painted line
  for (std::size_t i = 0; i < stations.size(); ++i) {
    const track::Station& one = stations[i];
    for (std::size_t j = i + 1; j < stations.size();) {
      const track::Station& other = stations[j];
      const geo::Vec2 gap = other.position - one.position;
      const double gap_m = geo::length(gap);
      j += std::max(1, static_cast<int>((gap_m - reach_m) / track.spacing_m()));
      if (gap_m > reach_m || std::abs(track.ahead_m(one.s_m, other.s_m)) <= 2.0 * std::max(gap_m, reach_m)) continue;
      const double depth_m =
          one.side(geo::cross(one.forward, gap)).edge_m + other.side(geo::cross(other.forward, -gap)).edge_m - gap_m;
      if (depth_m <= deepest_m || track::is_at_bridge(track, track.bridges(), one.s_m)) continue;
      deepest_m = depth_m;
      worst = track.within(track.timed(), other.s_m) ? one.s_m : other.s_m;
    }
  }
  return worst;
}

std::optional<double> turn_that_stops_a_car_m(const track::Track& track) {
  const std::vector<sim::CarPtr>& cars = cars::shipped_cars();
  return turn_too_tight_m(track, **std::max_element(cars.begin(), cars.end(), turns_tighter));
}

std::optional<double> turn_that_stops_every_car_m(const track::Track& track) {
  const std::vector<sim::CarPtr>& cars = cars::shipped_cars();
  return turn_too_tight_m(track, **std::min_element(cars.begin(), cars.end(), turns_tighter));
}

}  // namespace ortholap::course
