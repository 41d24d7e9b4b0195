#include "sim/race/crash.hpp"

#include <algorithm>
#include <cmath>

#include "geo/exact_math.hpp"
#include "geo/units.hpp"
#include "sim/driver/line_follower.hpp"
#include "sim/race/road.hpp"

namespace ortholap::sim {
namespace {

constexpr double kSpinRadps = 9.0;       // about one and a half turns in a spin
constexpr double kSpinSpeedShare = 0.5;  // at most this share of a car's speed goes into turning it
constexpr double kSlideDragPerS = 1.3;   // leaves a tenth of the speed after a spin, so the car stays in view
constexpr double kFlightS = 2.0;         // a thrown car then lies for a second
constexpr double kFlightHeightM = geo::kGravityMps2 * kFlightS * kFlightS / 8.0;
constexpr double kTumbleRad = 4.0 * geo::kPi;  // whole turns, so that it lands on its wheels
// A spun car waits for a gap of this length in the traffic. It grows less choosy, or a long train would hold it for
// ever.
constexpr double kWantedGapS = 2.0;
constexpr double kPatienceS = 2.0;

geo::Pose rejoin_pose(const Car& car, const track::Track& track) {
  geo::Pose pose = track.pose_at(track.wrap_s(car.on_track_progress_m));
  if (car.on_track_progress_m == 0.0)
    pose.position += pose.forward * -behind_start_m(track, car.body.pose.position, car.place);
  return pose;
}

}  // namespace

void crash(Car& car, Phase phase, double turn, const CarSpec& spec, const Reporter& report) {
  // The spin's energy comes out of the car's speed: v'^2 + (r w)^2 = v^2, with r the radius of gyration of a slab.
  const double gyration_m = std::sqrt((spec.length_m * spec.length_m + spec.width_m * spec.width_m) / 12.0);
  const double speed_mps = car.body.speed_mps();
  const double rim_mps = std::min(kSpinRadps * gyration_m, kSpinSpeedShare * speed_mps);
  car.body.velocity_mps = geo::unit(car.body.velocity_mps) * std::sqrt(speed_mps * speed_mps - rim_mps * rim_mps);
  car.body.yaw_rate_radps = std::copysign(rim_mps / gyration_m, turn);
  car.body.throttle = 0.0;
  car.body.drs_open = false;
  car.body.rpm = spec.idle_rpm;
  car.phase = phase;
  car.phase_ticks = 0;
  car.offence = VoidReason::crashed;
  car.wrong_way = false;
  ++car.crashes;
  report(Event::Kind::crashed, Collision{.position = car.body.pose.position, .closing_mps = speed_mps});
}

void move_crashed(Car& car, bool cruising) {
  Body& body = car.body;
  const double kept = 1.0 - kSlideDragPerS * kTickS;
  if (!cruising) body.velocity_mps = body.velocity_mps * kept;
  body.yaw_rate_radps *= kept;
  body.pose.position += body.velocity_mps * kTickS;
  body.pose.forward = geo::unit(geo::rotated(body.pose.forward, geo::exact::turn(body.yaw_rate_radps * kTickS)));
  body.odometer_m += body.speed_mps() * kTickS;
  body.grip_used = car.phase == Phase::spinning && car.phase_ticks < kSpinTicks ? 2.0 : 0.0;
  if (car.phase == Phase::thrown) {
    const double flown = std::min(1.0, car.phase_ticks * kTickS / kFlightS);
    car.height_m = 4.0 * kFlightHeightM * flown * (1.0 - flown);
    car.tumble_rad = kTumbleRad * flown;
  }
}

bool may_rejoin(const Car& car, const CarContext& context, Sightings cars) {
  if (car.phase == Phase::thrown) return car.phase_ticks >= kThrownTicks;
  if (car.phase_ticks < kSpinTicks) return false;
  const geo::Vec2 place = rejoin_pose(car, context.track).position;
  const int level = context.track.station_at(car.on_track_progress_m).level;
  const double gap_s = kWantedGapS * (1.0 - (car.phase_ticks - kSpinTicks) * kTickS / kPatienceS);
  if (gap_s <= 0.0) return true;
  return std::none_of(cars.begin(), cars.end(), [&](const Sighting& other) {
    const geo::Vec2 to_place = place - other.pose.position;
    const double coming_mps = std::max(0.0, geo::dot(other.velocity_mps, geo::unit(to_place)));
    return other.in_play && other.level == level &&
           geo::length(to_place) < (context.spec.length_m + other.spec->length_m) / 2.0 + coming_mps * gap_s;
  });
}

void rejoin(Car& car, VoidReason reason, const CarContext& context, const Reporter& report) {
  const Body before = car.body;
  car.body = make_body(context.spec, rejoin_pose(car, context.track), 0.0);
  car.body.odometer_m = before.odometer_m;
  car.body.battery = before.battery;
  car.progress_m = car.on_track_progress_m;
  settle_on_road(car, context);
  car.phase = Phase::racing;
  car.phase_ticks = 0;
  car.height_m = 0.0;
  car.tumble_rad = 0.0;
  car.wrong_way = false;
  car.off_track_ticks = 0;
  car.shield_ticks = kShieldTicks;
  car.offence = reason;
  Reporter{report.events, report.car, car.body.pose.position}(Event::Kind::rejoined);
}

}  // namespace ortholap::sim
