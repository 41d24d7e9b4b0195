#include "sim/race/traffic.hpp"

#include <algorithm>
#include <cmath>

#include "sim/race/road.hpp"

namespace ortholap::sim {
namespace {

constexpr double kHardestBrakingMps2 = 60.0;  // more is a crash, which does not go on
constexpr double kOutOfTheWayM = 6.0;         // beyond the edge

RoadUser road_user(const Car& car, const World& world, double last_speed_mps) {
  const track::Station& station = world.track().station(car.place.station);
  const CarSpec& spec = world.plan->car;
  const geo::Pose& pose = car.body.pose;
  const double speed_mps = geo::dot(car.body.velocity_mps, station.forward);
  const bool past_an_end = !world.track().closed() && car.place.s_m == station.s_m;
  return {.station = car.place.station,
          .s_m = car.place.s_m + (past_an_end ? geo::dot(pose.position - station.position, station.forward) : 0.0),
          .offset_m = car.place.offset_m,
          .velocity_mps = car.body.velocity_mps,
          .speed_mps = speed_mps,
          .slowing_mps2 = std::clamp((last_speed_mps - speed_mps) / kTickS, 0.0, kHardestBrakingMps2),
          .half_length_m = half_extent_m(pose.forward, station.forward, spec.length_m, spec.width_m),
          .half_width_m = half_extent_m(pose.forward, geo::left_of(station.forward), spec.length_m, spec.width_m),
          .solid = car.solid,
          .ignored = car.phase == Phase::thrown || car.done() ||
                     std::abs(car.place.offset_m) > station.side(car.place.offset_m).edge_m + kOutOfTheWayM};
}

}  // namespace

void watch_traffic(Traffic& traffic, const World& world) {
  traffic.resize(world.cars.size());
  for (std::size_t i = 0; i < traffic.size(); ++i) traffic[i] = road_user(world.cars[i], world, traffic[i].speed_mps);
}

}  // namespace ortholap::sim
