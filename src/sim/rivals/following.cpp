#include "sim/rivals/following.hpp"

#include <algorithm>
#include <cmath>

#include "sim/driver/closing.hpp"

namespace ortholap::sim {
namespace {

constexpr double kSidestepMps = 1.5;  // what a driver counts on, when judging whether it will be clear in time
constexpr double kSidestepDelayS = 0.5;
constexpr double kCatchingUpPerS = 1.0;      // closing speed for each metre to spare
constexpr double kDropBackMps = 2.5;         // a car that is too close falls back gently, or the whole queue would stop
constexpr double kCopiedBrakingShare = 0.7;  // of the braking of the car ahead; with all of it, jolts grow down a queue
constexpr double kBrakingLagS = 0.17;        // of the driver's foot
constexpr double kYellowFlagM = 30.0;        // before a standing car: enough to change sides in
constexpr double kPullOutM = 6.0;            // left behind a standing car, to steer round it in
constexpr double kPastGhostShare = 0.6;      // of its speed: a driver lifts for a spun car, but need not stop
constexpr double kBeingCaughtShare = 0.9;    // of its speed: any slower, and there is more to do than lift

// Where a goal will be by the time the brakes bite.
double urgency_mps(SpeedGoal goal) { return goal.speed_mps + kBrakingLagS * goal.change_mps2; }

bool is_in_the_way(const Seat& seat, const Neighbour& other, double shift_m) {
  const RoadUser& user = *other.user;
  if (seat.in_single_file() && !user.standing) return true;
  const double closing_mps = std::max(seat.self.speed_mps - user.speed_mps, kCreepMps);
  const double meet_s = std::max(other.gap_m - seat.follow_gap_m(), 0.0) / closing_mps;
  const double own_m = seat.beside_lane_m(seat.self);
  const double step_m = kSidestepMps * std::max(meet_s - kSidestepDelayS, 0.0);
  const double own_then_m = std::clamp(seat.within_room_m(shift_m, user), own_m - step_m, own_m + step_m);
  const double apart_m = seat.beside_lane_m(user) - own_then_m;
  const double soon_m = apart_m + kDriftS * (seat.drift_mps(user) - (step_m > 0.0 ? 0.0 : seat.drift_mps(seat.self)));
  return apart_m * soon_m < 0.0 || std::min(std::abs(apart_m), std::abs(soon_m)) < seat.touching_m(user) + kInTheWayM;
}

double least_speed_mps(const Seat& seat, const RoadUser& user, double shift_m) {
  if (!user.solid) return kPastGhostShare * seat.free_speed_mps(seat.self);
  if (!seat.self.solid) return 2.0 * kCreepMps;  // put back behind a car that blocks the road, it must get through
  if (seat.in_single_file() && !user.standing) return 0.0;
  const bool has_way_round =
      std::abs(seat.within_room_m(shift_m, user) - seat.beside_lane_m(user)) > seat.touching_m(user);
  return has_way_round ? kCreepMps : 0.0;
}

SpeedGoal following(const Seat& seat, const Neighbour& other, double shift_m) {
  const RoadUser& user = *other.user;
  const double spare_m = other.gap_m - seat.follow_gap_m() - (user.standing ? kPullOutM : 0.0);
  double speed_mps =
      user.speed_mps + closing_speed_mps({kCatchingUpPerS, kDropBackMps, seat.easy_braking_mps2()}, spare_m);
  // A car that brakes hard for a queue leaves no grip with which to brake harder, so start in time to do as it does.
  if (user.slowing_mps2 > seat.easy_braking_mps2() && user.speed_mps < kBeingCaughtShare * seat.free_speed_mps(user)) {
    const double reach2 = 2.0 * user.slowing_mps2 * std::max(other.gap_m, 0.0);
    speed_mps = std::min(speed_mps, std::sqrt(user.speed_mps * user.speed_mps + reach2));
  }
  const double least_mps = least_speed_mps(seat, user, shift_m);
  return speed_mps > least_mps ? SpeedGoal{speed_mps, -kCopiedBrakingShare * user.slowing_mps2} : SpeedGoal{least_mps};
}

SpeedGoal under_yellow_flag(const Seat& seat, const Neighbour& other) {
  const double spare_m = other.gap_m - kYellowFlagM;
  if (spare_m <= 0.0) return {kYellowFlagMps};
  const double braking_mps2 = seat.easy_braking_mps2();
  return {std::sqrt(kYellowFlagMps * kYellowFlagMps + 2.0 * braking_mps2 * spare_m), -braking_mps2};
}

bool is_being_caught(const Seat& seat, const Neighbour& other) {
  return other.user->solid && other.user->speed_mps < kBeingCaughtShare * seat.free_speed_mps(*other.user) &&
         other.gap_m < kMirrorS * seat.self.speed_mps;
}

SpeedGoal speed_for_lane(const Seat& seat, Lane lane) {
  const DriveContext in_lane = seat.on(lane);
  const double here_mps = kSideBySidePace * in_lane.ceiling_mps(seat.self.station);
  const double next_mps = kSideBySidePace * in_lane.ceiling_mps(seat.track.wrap_index(seat.self.station + 1));
  return {here_mps, std::min(next_mps * next_mps - here_mps * here_mps, 0.0) / (2.0 * seat.track.spacing_m())};
}

}  // namespace

std::optional<SpeedGoal> speed_behind(const Seat& seat, double shift_m) {
  std::optional<SpeedGoal> strictest;
  const auto hold_to = [&](SpeedGoal goal) {
    if (!strictest || urgency_mps(goal) < urgency_mps(*strictest)) strictest = goal;
  };
  const double present_aim_m = seat.within_room_m(shift_m, seat.self);
  bool fits_either_lane = seat.lane != Lane::line || seat.in_single_file();
  for (const Neighbour& other : seat.neighbours()) {
    if (other.ahead_m <= 0.0) continue;
    if (other.user->standing) hold_to(under_yellow_flag(seat, other));
    if (is_in_the_way(seat, other, present_aim_m)) hold_to(following(seat, other, shift_m));
    // At the limit on the racing line a driver can neither brake nor swerve, so it slows in time to take either lane.
    if (!fits_either_lane && is_being_caught(seat, other)) {
      fits_either_lane = true;
      hold_to(slower(speed_for_lane(seat, Lane::left), speed_for_lane(seat, Lane::right)));
    }
  }
  return strictest;
}

}  // namespace ortholap::sim
