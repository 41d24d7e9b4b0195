#include "sim/race/pits.hpp"

#include <algorithm>
#include <cmath>

#include "geo/units.hpp"
#include "sim/driver/cockpit.hpp"

namespace ortholap::sim {
namespace {

constexpr double kPitBrakingShare = 0.6;    // of the grip without downforce, so that the driver can still steer
constexpr double kLimiterLeadM = 5.0;       // the nose crosses the line before the centre does
constexpr double kLimiterFadeMps = 0.5;     // the throttle shuts over this much speed below the limit
constexpr double kPitCorneringShare = 0.6;  // of the grip without downforce
constexpr double kAimAheadS = 0.35;
constexpr double kLeastAimM = 5.0;
constexpr double kPitSightM = 120.0;
constexpr double kPitExitMps = 35.0;  // slow enough to merge wherever the lane ends

double slow_grip_mps2(const DriveContext& context) {
  return context.handling.grip * context.spec.tyres.friction * geo::kGravityMps2;
}

// The most from which the car can be down to `goal_mps` within that distance.
double approach_mps(double goal_mps, double distance_m, const DriveContext& context) {
  const double braking_mps2 = kPitBrakingShare * context.spec.tyres.braking_share * slow_grip_mps2(context);
  return std::sqrt(goal_mps * goal_mps + 2.0 * braking_mps2 * std::max(distance_m, 0.0));
}

Command no_faster_than_mps(double most_mps, Command command, const Car& car) {
  const double spare_mps = most_mps - car.body.speed_mps();
  command.throttle = std::min(command.throttle, to_pedal(spare_mps / kLimiterFadeMps));
  command.brake = std::max(command.brake, to_pedal(-spare_mps));
  return command;
}

}  // namespace

Conditions pit_conditions(const Car& car, const CarContext& context) {
  const track::Station& station = context.track.pit_lane()->road.station(car.pit_place->station);
  return {.relief = relief_at(station, geo::dot(car.body.pose.forward, station.forward)),
          .air_density_kgpm3 = context.air_kgpm3,
          .energy = {.worth = 0.0},
          .handling = context.handling};
}

Command pit_limited(Command command, const Car& car, const CarContext& context) {
  const track::PitLane& pit = *context.track.pit_lane();
  const double s_m = car.pit_place->s_m;
  if (s_m > pit.limited.to_m) return command;
  return no_faster_than_mps(approach_mps(pit.limit_mps, pit.limited.from_m - kLimiterLeadM - s_m, context), command,
                            car);
}

Command follow_pit_lane(const Car& car, const CarContext& context) {
  const track::Road& lane = context.track.pit_lane()->road;
  const Body& body = car.body;
  const double s_m = car.pit_place->s_m;
  const double speed_mps = body.speed_mps();
  double most_mps = approach_mps(kPitExitMps, lane.length_m() - s_m, context);
  for (int ahead = 0; ahead * lane.spacing_m() < kPitSightM; ++ahead) {
    const double bend_per_m = std::abs(lane.station(car.pit_place->station + ahead).curvature_per_m) + 1e-6;
    const double bend_mps = std::sqrt(kPitCorneringShare * slow_grip_mps2(context) / bend_per_m);
    most_mps = std::min(most_mps, approach_mps(bend_mps, ahead * lane.spacing_m(), context));
  }

  // The arc through a point of the lane a little way ahead.
  const double aim_m = s_m + kLeastAimM + kAimAheadS * speed_mps;
  const geo::Pose aim = lane.pose_at(aim_m);
  const geo::Vec2 to_aim = aim.position + aim.forward * std::max(aim_m - lane.length_m(), 0.0) - body.pose.position;
  const double curvature_per_m = 2.0 * geo::cross(body.pose.forward, to_aim) / geo::dot(to_aim, to_aim);
  const Grip grip =
      Forces(context.spec, context.air_kgpm3).grip(speed_mps * speed_mps, {.grip = context.handling.grip});
  const double steering = curvature_per_m / lock_per_m(context.spec, grip.cornering_mps2, speed_mps);
  return no_faster_than_mps(most_mps, {.steer = to_steer(steering), .throttle = kFullPedal}, car);
}

}  // namespace ortholap::sim
