// Both helps read the keys as "further left" and "further right", and work out how much lock that takes here.
//
// Full help may use a little lock of its own accord: the rest is there while the player steers that way. It draws the
// car to the line and stops it at the edges, but takes no corner that the player does not turn into.
//
// Steadying only stands in for the small corrections that keys cannot make. On a straight a key moves the car across,
// off the road too, and letting go straightens it. In a corner it has no lock of its own, and takes away what would
// turn the car over the inside edge.

#include "sim/driver/steering_help.hpp"

#include <cmath>

namespace ortholap::sim {
namespace {

struct LockGrant {
  double free = 0.0;       // with no key down
  double per_input = 0.0;  // a tap releases this much for its size
  double fade_s = 0.0;     // from full lock to none, so that it lasts until the next tap
};

constexpr double kEdgeMarginM = 0.3;

constexpr LockGrant kHelpedLock{.free = 0.2, .per_input = 4.0, .fade_s = 0.8};
constexpr double kHelpedNudge = 0.5;  // what a key adds to the lock that the road needs: a lane change in a second
constexpr double kDrawToLine = 0.2;   // share of the gap to the line that the help aims to close

constexpr LockGrant kSteadiedLock{.per_input = 2.0, .fade_s = 0.3};
constexpr double kStraighteningLock = 0.8;
constexpr double kSteadiedNudge = 0.8;
constexpr double kCrossingShare = 0.17;  // of the speed, sideways, with a key held: a lane for 0.3 s at 300 km/h
constexpr double kAimingGainPerS = 6.0;  // with which Cockpit::steering_for takes a sideways speed out
// A bend that takes less of the lock than the first counts as straight, and one that takes the second as a corner.
constexpr double kStraightLock = 0.03;
constexpr double kCornerLock = 0.15;

double granted(const Cockpit& cockpit, LockGrant grant, double steering, double input) {
  const double side = steering < 0.0 ? -1.0 : 1.0;
  const double released = grant.free + grant.per_input * std::max(input * side, 0.0);
  const double lingering = cockpit.present_steering() * side - kTickS / grant.fade_s;
  return side * std::min(std::abs(steering), std::max(released, lingering));
}

double tightest_ahead_per_m(const DriveContext& context, int station, double speed_mps) {
  double tightest_per_m = 0.0;
  for (const double ahead_s : {0.0, 0.3, 0.6}) {
    const int ahead =
        context.track.wrap_index(station + static_cast<int>(ahead_s * speed_mps / context.track.spacing_m()));
    tightest_per_m = std::max(tightest_per_m, std::abs(context.plan.points[ahead].curvature_per_m));
  }
  return tightest_per_m;
}

}  // namespace

SafeSteering safe_steering(const Cockpit& cockpit) {
  const OffsetRange room = cockpit.point().room;
  return {cockpit.steering_for(room.right_m + kEdgeMarginM), cockpit.steering_for(room.left_m - kEdgeMarginM)};
}

double helped_steering(const Cockpit& cockpit, SafeSteering safe, double input) {
  const double steady = cockpit.steering_for(cockpit.beside_line_m() * (1.0 - kDrawToLine));
  return granted(cockpit, kHelpedLock, safe.nearest_to(steady + kHelpedNudge * input), input);
}

double steadied_steering(const DriveContext& context, const Cockpit& cockpit, int station, SafeSteering safe,
                         double input) {
  const double speed_mps = cockpit.speed_mps();
  const Grip grip =
      Forces(context.spec, context.air_kgpm3).grip(speed_mps * speed_mps, {.grip = context.handling.grip});
  const double lock = lock_per_m(context.spec, grip.cornering_mps2, speed_mps);
  const double straight =
      geo::ramp(tightest_ahead_per_m(context, station, speed_mps) / lock, kCornerLock, kStraightLock);
  const double crossing = std::max(kCrossingShare * kAimingGainPerS / (lock * speed_mps), kSteadiedNudge);
  double steering =
      cockpit.steering_for(cockpit.beside_line_m()) + geo::mix(kSteadiedNudge, crossing, straight) * input;

  const double guarded = safe.nearest_to(steering);
  if (guarded * steering < 0.0 || std::abs(guarded) < std::abs(steering))
    steering = geo::mix(guarded, steering, straight);
  LockGrant grant = kSteadiedLock;
  grant.free = kStraighteningLock * straight;
  return granted(cockpit, grant, steering, input);
}

}  // namespace ortholap::sim
