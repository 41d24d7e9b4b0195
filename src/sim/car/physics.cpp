// The car is a point mass with a heading. Steering asks for a curvature and turns the heading; the tyres then pull the
// velocity after it, as far as their grip allows. What they cannot pull is a slide, which scrubs speed and turns the
// nose back towards the way the car travels, so it always ends when the driver eases off.

#include "sim/car/physics.hpp"

#include <array>
#include <cstddef>

#include "sim/car/engine.hpp"
#include "sim/car/forces.hpp"

namespace ortholap::sim {
namespace {

using geo::Vec2;

constexpr double kLockOverGrip = 1.15;        // enough to feel the limit, too little to throw the car away
constexpr double kStraighteningPerS = 2.5;    // yaw rate for each radian of slide
constexpr double kLeastTractionShare = 0.3;   // the throttle takes this even at full lock, so the car runs wide
constexpr double kOverRevBrakingShare = 0.5;  // of the brakes: how hard too low a gear slows the car
constexpr double kRevLimitLagS = 0.1;
constexpr double kReverseThrottle = 0.15;  // reverse is geared very low
constexpr double kDrsLeastThrottle = 0.5;
constexpr double kFlatWingsMps = 35.0;  // any slower, and there is no drag to save

struct Ground {
  double grip;
  double drag_per_s;  // in proportion to speed, so that a car can always crawl out
};

// In the order of track::Surface.
constexpr std::array<Ground, 4> kGrounds{{{1.0, 0.0}, {0.95, 0.0}, {0.5, 0.16}, {0.4, 0.45}}};

const Ground& ground_of(track::Surface surface) { return kGrounds[static_cast<std::size_t>(surface)]; }

double steering_share(Command command) { return std::max(command.steer / double{kFullSteer}, -1.0); }

// The brake overrides the throttle. Asking for the other direction brakes first.
void press_pedals(Body& body, Command command) {
  const bool wants_reverse = (command.buttons & Command::reverse) != 0;
  const bool in_reverse = body.gear == kReverseGear;
  body.brake = wants_reverse != in_reverse ? 1.0 : command.brake / double{kFullPedal};
  const double throttle = in_reverse ? kReverseThrottle : command.throttle / double{kFullPedal};
  body.throttle = body.brake > 0.0 ? 0.0 : throttle;
}

void turn_heading(Body& body, double wanted_radps) {
  body.yaw_rate_radps += (wanted_radps - body.yaw_rate_radps) * (kTickS / kYawLagS);
  const double angle_rad = body.yaw_rate_radps * kTickS;
  body.pose.forward = geo::unit(geo::rotated(body.pose.forward, {1.0 - 0.5 * angle_rad * angle_rad, angle_rad}));
}

struct PowerUnit {
  double engine_kw = 0.0;  // at full throttle
  double motor_kw = 0.0;
  double push_mps2 = 0.0;
};

PowerUnit power_unit(const Body& body, int gear, const CarSpec& spec, const Conditions& conditions, double speed_mps) {
  const double engine = engine_mps2(spec, gear, speed_mps, conditions.air_density_kgpm3);
  if (!spec.is_hybrid()) return {.push_mps2 = engine * conditions.handling.lightness};
  const double engine_kw = power_of_push_kw(spec, engine, speed_mps);
  const double added_kw =
      gear == kReverseGear ? 0.0 : motor_kw(spec.hybrid, body.battery, conditions.energy, speed_mps, engine_kw);
  return {engine_kw, added_kw,
          (engine + push_of_power_mps2(spec, added_kw, speed_mps)) * conditions.handling.lightness};
}

// The push in the gear's direction; negative when the engine holds the car back.
double drive_mps2(const Body& body, const CarSpec& spec, const Grip& grip, double full_mps2, double geared_mps,
                  double resistance_mps2) {
  const double at_limiter_mps2 = resistance_mps2 + (gear_top_mps(spec, body.gear) - geared_mps) / kRevLimitLagS;
  return std::min(geo::mix(-kEngineBrakingMps2, full_mps2, body.throttle),
                  std::max(at_limiter_mps2, -kOverRevBrakingShare * grip.braking_mps2));
}

double slowed(double speed_mps, double loss_mps) {
  return speed_mps > 0.0 ? std::max(speed_mps - loss_mps, 0.0) : std::min(speed_mps + loss_mps, 0.0);
}

// Changes the velocity by what the tyres, the engine, the slope and the air do in one tick.
void apply_forces(Body& body, const CarSpec& spec, const Forces& forces, const Grip& grip, double ground_per_s,
                  const Conditions& conditions) {
  const Vec2 forward = body.pose.forward;
  const double speed2 = dot(body.velocity_mps, body.velocity_mps);
  double along_mps = dot(body.velocity_mps, forward);
  const double across_mps = cross(forward, body.velocity_mps);
  const double gear_sign = body.gear == kReverseGear ? -1.0 : 1.0;

  const double wanted_across = std::abs(across_mps) / (kTickS * grip.cornering_mps2);
  const double across = std::min(wanted_across, 1.0);
  const double drag_mps2 = forces.drag_mps2(speed2, body.drs_open ? 1.0 : 0.0, grip, across);
  const double geared_mps = along_mps * gear_sign;
  const PowerUnit unit = power_unit(body, body.gear, spec, conditions, std::max(geared_mps, 0.0));
  const double drive =
      drive_mps2(body, spec, grip, unit.push_mps2, geared_mps, drag_mps2 + gear_sign * grip.climb_mps2);

  // The engine yields to cornering, as under traction control. The brakes take what they are asked for.
  const double spare = std::max(forces.share_left(across), kLeastTractionShare);
  const double push = std::clamp(drive / grip.traction_mps2, 0.0, spare);
  const double hold = std::min(std::clamp(-drive / grip.braking_mps2, 0.0, spare) + body.brake, 1.0);
  const double used = forces.share_used(push + hold, across);
  const double granted_s = kTickS / std::max(used, 1.0);

  // Within grip the tyres only turn the velocity; a slide is friction.
  const double pull_mps = across * grip.cornering_mps2 * granted_s;
  const double slide_mps = slowed(across_mps, pull_mps);
  along_mps = std::copysign(std::sqrt(along_mps * along_mps + pull_mps * pull_mps), along_mps);
  along_mps += gear_sign * push * grip.traction_mps2 * granted_s - grip.climb_mps2 * kTickS;
  along_mps = slowed(along_mps, hold * grip.braking_mps2 * granted_s + drag_mps2 * kTickS);
  if (spec.is_hybrid()) {
    const double tyres_mps2 = (push * grip.traction_mps2 - hold * grip.braking_mps2) * granted_s * kTicksPerSecond /
                              conditions.handling.lightness;
    body.battery = battery_after(body.battery, spec.hybrid, power_of_push_kw(spec, tyres_mps2, std::abs(geared_mps)),
                                 unit.engine_kw, unit.motor_kw, kTickS);
  }

  body.velocity_mps = (forward * along_mps + geo::left_of(forward) * slide_mps) * (1.0 - ground_per_s * kTickS);
  // A slide of a tenth of a radian reads as 1.5.
  body.grip_used = std::min(used, 1.0) + 5.0 * std::abs(slide_mps) / (std::abs(along_mps) + 5.0);
  body.grip_used = std::min(body.grip_used, 2.0);
}

void advance(Body& body, const CarSpec& spec, double distance_m) {
  body.pose.position += body.velocity_mps * kTickS;
  body.odometer_m += distance_m;
  body.rpm = engine_rpm(spec, body.gear, distance_m * kTicksPerSecond, body.throttle);
}

}  // namespace

double Conditions::grip() const {
  return handling.grip * road_grip * 0.5 * (surface_grip(left_surface) + surface_grip(right_surface));
}

double surface_grip(track::Surface surface) { return ground_of(surface).grip; }

double lock_per_m(const CarSpec& spec, double cornering_mps2, double speed_mps) {
  const double reach_mps2 = kLockOverGrip * cornering_mps2;
  return reach_mps2 / std::max(speed_mps * speed_mps, reach_mps2 * spec.min_turn_radius_m);
}

Body make_body(const CarSpec& spec, geo::Pose pose, double speed_mps) {
  const int gear = gear_for(spec, speed_mps);
  return {.pose = pose,
          .velocity_mps = pose.forward * speed_mps,
          .gear = gear,
          .rpm = engine_rpm(spec, gear, speed_mps, 0.0),
          .battery = {.charge_mj = spec.is_hybrid() ? spec.hybrid.battery_mj : 0.0}};
}

double full_push_mps2(const Body& body, const CarSpec& spec, const Conditions& conditions, double speed_mps) {
  return power_unit(body, std::max(body.gear, 1), spec, conditions, speed_mps).push_mps2;
}

Body move_car(const Body& body, Command command, const CarSpec& spec, const Conditions& conditions) {
  const Ground& left = ground_of(conditions.left_surface);
  const Ground& right = ground_of(conditions.right_surface);
  const double speed_mps = body.speed_mps();
  const double along_mps = dot(body.velocity_mps, body.pose.forward);
  const double steer = steering_share(command);
  const Forces forces(spec, conditions.air_density_kgpm3, conditions.aero_shares());
  const Grip grip = forces.grip(speed_mps * speed_mps, make_footing(conditions.grip(), conditions.relief, steer));

  Body next = body;
  next.gear = next_gear(spec, body.gear, along_mps, command, conditions.gearbox);
  press_pedals(next, command);
  const bool may_open = spec.aero.active_wings ? speed_mps > kFlatWingsMps : conditions.drs_allowed;
  next.drs_open = may_open && spec.aero.drs_drag_saving > 0.0 && next.throttle > kDrsLeastThrottle &&
                  forces.flap_opening(std::abs(steer) * kLockOverGrip) > 0.5;

  const double curvature_per_m = steer * lock_per_m(spec, grip.cornering_mps2, speed_mps);
  const double slide_rad = cross(body.pose.forward, body.velocity_mps) / std::max(speed_mps, 1.0);
  next.steer_rad = geo::exact::atan2(curvature_per_m * spec.wheelbase_m, 1.0);
  turn_heading(next, curvature_per_m * along_mps + kStraighteningPerS * (along_mps < 0.0 ? -slide_rad : slide_rad));

  apply_forces(next, spec, forces, grip, 0.5 * (left.drag_per_s + right.drag_per_s), conditions);
  advance(next, spec, next.speed_mps() * kTickS);
  return next;
}

Body cruise_car(const Body& body, Command command, const CarSpec& spec, double speed_mps) {
  const Grip grip = Forces(spec, kSeaLevelAirKgpm3).grip(speed_mps * speed_mps, {});
  const double curvature_per_m = steering_share(command) * lock_per_m(spec, grip.cornering_mps2, speed_mps);

  Body next{.pose = body.pose,
            .yaw_rate_radps = body.yaw_rate_radps,
            .steer_rad = geo::exact::atan2(curvature_per_m * spec.wheelbase_m, 1.0),
            .gear = gear_for(spec, speed_mps),
            .throttle = std::min(speed_mps / top_speed_mps(spec), 1.0),
            .grip_used = std::min(std::abs(curvature_per_m) * speed_mps * speed_mps / grip.cornering_mps2, 1.0),
            .odometer_m = body.odometer_m,
            .battery = body.battery};
  turn_heading(next, curvature_per_m * speed_mps);
  next.velocity_mps = next.pose.forward * speed_mps;
  advance(next, spec, speed_mps * kTickS);
  return next;
}

double braking_distance_m(const CarSpec& spec, double from_mps, double to_mps, double slope) {
  constexpr double kLeastSlowingMps2 = 0.1;  // down a slope that the brakes cannot hold
  constexpr int kSlices = 16;                // within 0.2% of the integral
  const Forces forces(spec, kSeaLevelAirKgpm3);
  const double slice_mps = std::max(from_mps - to_mps, 0.0) / kSlices;
  double distance_m = 0.0;
  for (int slice = 0; slice < kSlices; ++slice) {
    const double speed_mps = to_mps + (slice + 0.5) * slice_mps;
    const Grip grip = forces.grip(speed_mps * speed_mps, make_footing(1.0, {.slope = slope}, 0.0));
    const double slowing_mps2 = grip.braking_mps2 + forces.resistance_mps2(speed_mps * speed_mps, 0.0, grip, 0.0);
    distance_m += speed_mps * slice_mps / std::max(slowing_mps2, kLeastSlowingMps2);
  }
  return distance_m;
}

}  // namespace ortholap::sim
