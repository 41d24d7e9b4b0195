#include "sim/rivals/traffic.hpp"

#include <algorithm>
#include <cmath>

#include "sim/race/pits.hpp"
#include "sim/race/road.hpp"

namespace ortholap::sim {
namespace {

constexpr double kHardestBrakingMps2 = 60.0;  // more is a crash, which does not go on
constexpr double kAbreastLengths = 1.6;       // centre to centre; takes in the staggered rows of a grid
constexpr double kAbreastMps = 8.0;           // any more, and one is soon past
constexpr double kStandingMps = 3.0;
constexpr double kQueueGapM = 4.0;  // nose to tail
constexpr int kStartTicks = 3 * kTicksPerSecond;
constexpr double kOutOfTheWayM = 6.0;  // beyond the edge

RoadUser road_user(const World& world, int index, const RoadUser& last) {
  const Car& car = world.cars[index];
  const track::Station& station = world.track().station(car.place.station);
  const CarSpec& spec = world.spec(index);
  const geo::Pose& pose = car.body.pose;
  const geo::Vec2 along = world.plan(index).points[car.place.station].forward;
  const double speed_mps = geo::dot(car.body.velocity_mps, along);
  const bool past_an_end = !world.track().closed() && car.place.s_m == station.s_m;
  return {.station = car.place.station,
          .s_m = car.place.s_m + (past_an_end ? geo::dot(pose.position - station.position, station.forward) : 0.0),
          .offset_m = car.place.offset_m,
          .position = pose.position,
          .velocity_mps = car.body.velocity_mps,
          .speed_mps = speed_mps,
          .slowing_mps2 = std::clamp((last.speed_mps - speed_mps) / kTickS, 0.0, kHardestBrakingMps2),
          .half_length_m = half_extent_m(pose.forward, along, spec.length_m, spec.width_m),
          .half_width_m = half_extent_m(pose.forward, geo::left_of(along), spec.length_m, spec.width_m),
          .progress_m = car.progress_m,
          .pace = last.pace,
          .attack = last.attack,
          .lap_s = world.plan(index).slowed.time_s(car.handling) / last.pace.value_or(1.0),
          .tow = car.battle.tow,
          .has_drs = station.drs && car.battle.drs_earned && spec.aero.drs_drag_saving > 0.0 && !spec.aero.active_wings,
          .blue_flag = car.battle.blue_flag,
          .standing =
              car.solid && speed_mps < kStandingMps && !car.off_track && world.tick > world.start_tick + kStartTicks,
          .solid = car.solid,
          .ignored = car.phase == Phase::thrown || car.done() || car.upkeep.stage != PitStage::none ||
                     is_behind_pit_wall(car, world.track()) ||
                     std::abs(car.place.offset_m) > station.side(car.place.offset_m).edge_m + kOutOfTheWayM};
}

bool are_abreast(const RoadUser& a, const RoadUser& b, const track::Track& track) {
  return std::abs(track.ahead_m(a.s_m, b.s_m)) < kAbreastLengths * (a.half_length_m + b.half_length_m) && a.solid &&
         b.solid && std::abs(a.offset_m - b.offset_m) > a.half_width_m &&
         std::abs(a.speed_mps - b.speed_mps) < kAbreastMps;
}

// A rival that waits behind another car will move when that one does, so there is no call to go round it.
bool waits_in_queue(const RoadUser& user, const Traffic& traffic, const track::Track& track) {
  return user.pace && std::any_of(traffic.begin(), traffic.end(), [&](const RoadUser& other) {
           const double ahead_m = track.ahead_m(user.s_m, other.s_m);
           return other.solid && ahead_m > 0.0 && ahead_m < user.half_length_m + other.half_length_m + kQueueGapM &&
                  std::abs(user.offset_m - other.offset_m) < user.half_width_m + other.half_width_m;
         });
}

}  // namespace

void watch_traffic(Traffic& traffic, const World& world) {
  for (std::size_t i = 0; i < traffic.size(); ++i) {
    traffic[i] = road_user(world, static_cast<int>(i), traffic[i]);
    for (std::size_t j = 0; j < i; ++j) {
      if (are_abreast(traffic[i], traffic[j], world.track())) traffic[i].abreast = traffic[j].abreast = true;
    }
  }
  for (RoadUser& user : traffic) user.standing = user.standing && !waits_in_queue(user, traffic, world.track());
}

void hash_fields(Hasher& hash, const RoadUser& whole) {
  const auto& [station, s_m, offset, position, velocity, speed, slowing, half_length, half_width, progress, pace,
               attack, lap_s, tow, has_drs, blue_flag, abreast, standing, solid, ignored] = whole;
  hash(station, s_m, offset, position, velocity, speed, slowing, half_length, half_width, progress, pace, attack, lap_s,
       tow, has_drs, blue_flag, abreast, standing, solid, ignored);
}

}  // namespace ortholap::sim
