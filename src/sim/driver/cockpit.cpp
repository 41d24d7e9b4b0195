#include "sim/driver/cockpit.hpp"

#include <algorithm>
#include <cmath>

#include "sim/car/engine.hpp"

namespace ortholap::sim {
namespace {

using geo::Vec2;

// Together these close a gap to the line in about a second, without overshoot.
constexpr double kClosingPerS = 2.0;       // sideways speed for each metre of the gap
constexpr double kAimingPerS = 6.0;        // yaw rate for each radian of error in the course
constexpr double kClosingGripShare = 0.2;  // a wide gap closes no faster than this much grip can stop
constexpr double kSteepestApproach = 0.6;  // the sine of the angle to the line
constexpr double kWalkingMps = 3.0;

constexpr double kSpeedGainPerS = 6.0;
constexpr double kOverLockBrakingMps2 = 12.0;  // for each lock's worth of steering that is missing

int passed_station(const track::Track& track, const Plan& plan, const Body& body, int nearest) {
  const PlanPoint& point = plan.points[nearest];
  const bool behind = dot(body.pose.position - point.position, point.forward) < 0.0;
  return behind ? track.wrap_index(nearest - 1) : nearest;
}

Vec2 seen_from(Vec2 forward, Vec2 direction) { return {dot(forward, direction), cross(forward, direction)}; }

}  // namespace

Cockpit::Cockpit(const DriveContext& context, const Body& body, const track::Place& place)
    : track_(context.track),
      spec_(context.spec),
      plan_(context.plan),
      body_(body),
      place_(place),
      station_(passed_station(track_, plan_, body, place.station)),
      from_(plan_.points[station_]),
      to_(plan_.points[track_.wrap_index(station_ + 1)]),
      conditions_(conditions_at(context, place, body)),
      forces_(spec_, context.air_kgpm3, conditions_.aero_shares()),
      speed_mps_(body.speed_mps()) {
  const Vec2 from_start = body.pose.position - from_.position;
  step_m_ = std::max(geo::distance(from_.position, to_.position), 0.01);
  share_ = std::clamp(dot(from_start, from_.forward) / step_m_, 0.0, 1.0);
  const Vec2 forward = geo::unit(geo::mix(from_.forward, to_.forward, share_));
  beside_line_m_ = cross(forward, body.pose.position - geo::mix(from_.position, to_.position, share_));
  heading_ = seen_from(forward, body.pose.forward);
  const bool rolls_forwards = dot(body.velocity_mps, body.pose.forward) > kWalkingMps;
  course_ = rolls_forwards ? seen_from(forward, body.velocity_mps / speed_mps_) : heading_;
}

double Cockpit::off_road_m() const {
  return std::max({place_.offset_m - from_.span.left_m, from_.span.right_m - place_.offset_m, 0.0});
}

SpeedGoal Cockpit::planned_speed() const {
  const DriveContext now{track_, spec_, conditions_.air_density_kgpm3, plan_, conditions_.handling};
  return goal(now.planned_mps(station_), now.planned_mps(track_.wrap_index(station_ + 1)));
}

SpeedGoal Cockpit::ceiling() const {
  const DriveContext now{track_, spec_, conditions_.air_density_kgpm3, plan_, conditions_.handling};
  return goal(now.ceiling_mps(station_), now.ceiling_mps(track_.wrap_index(station_ + 1)));
}

SpeedGoal Cockpit::goal(double from_mps, double to_mps) const {
  return {geo::mix(from_mps, to_mps, share_), (to_mps * to_mps - from_mps * from_mps) / (2.0 * step_m_)};
}

double Cockpit::curvature_ahead_per_m(double ahead_m) const {
  const double stations = share_ + ahead_m / step_m_;
  const int whole = static_cast<int>(std::min(stations, 8.0));
  return geo::mix(plan_.points[track_.wrap_index(station_ + whole)].curvature_per_m,
                  plan_.points[track_.wrap_index(station_ + whole + 1)].curvature_per_m,
                  std::min(stations - whole, 1.0));
}

Grip Cockpit::grip_turning(double turn) const {
  return forces_.grip(speed_mps_ * speed_mps_, make_footing(conditions_.grip(), conditions_.relief, turn));
}

double Cockpit::steering_for(double shift_m) const {
  const double speed_mps = std::max(speed_mps_, kWalkingMps);
  const double line_per_m = curvature_ahead_per_m(speed_mps_ * kYawLagS);
  const double beside_per_m = line_per_m / std::max(1.0 - line_per_m * beside_line_m_, 0.5);
  const Grip grip = grip_turning(line_per_m);

  const double gap_m = shift_m - beside_line_m_;
  const double closing_mps = std::min({kClosingPerS * std::abs(gap_m), kSteepestApproach * speed_mps,
                                       std::sqrt(2.0 * kClosingGripShare * grip.cornering_mps2 * std::abs(gap_m))});
  const double aim = std::copysign(closing_mps / speed_mps, gap_m);
  // The velocity is that of the last tick, and so lags half a tick behind the bend.
  const double lag_rad = 0.5 * kTickS * body_.yaw_rate_radps;
  const Vec2 error = seen_from(course_, {std::sqrt(1.0 - aim * aim), aim});
  const double error_rad = (error.x > 0.0 ? error.y : std::copysign(1.0, error.y)) - lag_rad;

  const double curvature_per_m = beside_per_m * std::max(course_.x, 0.0) + kAimingPerS * error_rad / speed_mps;
  const bool turns_with_line = (curvature_per_m < 0.0) == (line_per_m < 0.0);
  const Grip turning = turns_with_line || conditions_.relief.banking_rad == 0.0 ? grip : grip_turning(curvature_per_m);
  return curvature_per_m / lock_per_m(spec_, turning.cornering_mps2, speed_mps_);
}

double Cockpit::present_steering() const {
  const Vec2 wheels = geo::exact::turn(body_.steer_rad);
  const double lock = lock_per_m(spec_, grip_turning(body_.steer_rad).cornering_mps2, speed_mps_);
  return wheels.y / (wheels.x * spec_.wheelbase_m * lock);
}

Command Cockpit::controls_for(SpeedGoal goal, double steering) const {
  const Grip grip = grip_turning(steering);
  const double across = std::min(std::abs(body_.yaw_rate_radps) * speed_mps_ / grip.cornering_mps2, 1.0);
  double wanted_mps2 = goal.change_mps2 + kSpeedGainPerS * (goal.speed_mps - speed_mps_);
  if (std::abs(steering) > 1.0 && speed_mps_ > 2.0 * kWalkingMps) {
    wanted_mps2 = std::min(wanted_mps2, -kOverLockBrakingMps2 * std::min(std::abs(steering) - 1.0, 1.0));
  }
  const double tyres_mps2 =
      wanted_mps2 + forces_.resistance_mps2(speed_mps_ * speed_mps_, body_.drs_open ? 1.0 : 0.0, grip, across);

  Command command{.steer = to_steer(steering)};
  if (tyres_mps2 < -kEngineBrakingMps2) {
    command.brake = to_pedal((-tyres_mps2 - kEngineBrakingMps2) / grip.braking_mps2);
    return command;
  }
  const double push_mps2 = std::min(tyres_mps2, grip.traction_mps2 * forces_.share_left(across));
  const double engine = full_push_mps2(body_, spec_, conditions_, speed_mps_);
  command.throttle = to_pedal((push_mps2 + kEngineBrakingMps2) / (engine + kEngineBrakingMps2));
  return command;
}

std::int8_t to_steer(double share) {
  return static_cast<std::int8_t>(std::clamp(share, -1.0, 1.0) * kFullSteer + (share < 0.0 ? -0.5 : 0.5));
}

std::uint8_t to_pedal(double share) {
  return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0, 1.0) * kFullPedal));
}

}  // namespace ortholap::sim
