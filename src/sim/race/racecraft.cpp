// Three rules, in this order:
//  1. A car that is alongside, or soon will be, decides the lane: each takes the one on its own side.
//  2. Within the lane, keep clear of every such car. This also steers round one that stands where no lane is free.
//  3. Stay behind whatever is still in the way.

#include "sim/race/racecraft.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include "geo/units.hpp"

namespace ortholap::sim {
namespace {

constexpr double kSideRoomM = 0.8;      // left between the sides of two cars
constexpr double kInTheWayM = 0.3;      // with less between their sides, the car behind must follow
constexpr double kCommittedM = 0.8;     // a car this far to one side has chosen that side
constexpr double kSidestepM = 1.3;      // the aim leads the car by at most this, which sets how fast it moves across
constexpr double kSidestepMps = 1.5;    // what a driver counts on, when judging whether it will be clear in time
constexpr double kNearM = 2.0;          // nose to tail: as good as alongside
constexpr double kStayInLaneM = 2.0;    // further, for a car already in a lane, so that it does not weave
constexpr double kMirrorS = 1.5;        // room is left for a car that will be alongside within this time
constexpr double kAttackS = 3.0;        // a pass begins this long before the car ahead is reached
constexpr double kWorthPassing = 1.01;  // times the other's speed

constexpr double kFollowGapM = 1.5;
constexpr double kFollowGapS = 0.06;
constexpr double kCatchingUpPerS = 1.0;    // closing speed for each metre to spare
constexpr double kEasyBrakingShare = 0.6;  // of the tyres' grip without downforce: enough even in a corner
constexpr double kBrakeLightS = 0.2;       // the driver's lag, made up for by braking as the car ahead does
constexpr double kCreepMps = 2.5;          // a car must roll to steer round one that stands still
constexpr double kPastGhostShare = 0.6;    // of its pace: a driver lifts for a spun car, but need not stop
constexpr double kSideBySidePace = 0.985;  // leaves some grip for avoiding action

// Another car, from the driver's seat.
struct Neighbour {
  const RoadUser* user = nullptr;
  double ahead_m = 0.0;  // centre to centre; negative behind
  double gap_m = 0.0;    // nose to tail; negative when alongside
  double side = 0.0;     // on which to pass it, or be passed: 1 is to its left, -1 to its right, 0 no contest
};

class Racecraft {
 public:
  Racecraft(const track::Track& track, const Lanes& lanes, const RoadUser& self, Lane lane, double pace)
      : track_(track),
        lanes_(lanes),
        self_(self),
        lane_(lane),
        pace_(pace),
        free_speed_mps_(pace * lanes[Lane::line].points[self.station].speed_mps),
        braking_mps2_(kEasyBrakingShare * lanes[lane].car.tyres.friction * geo::kGravityMps2) {}

  Tactics choose(const Traffic& traffic) {
    look_around(traffic);
    choose_lane();
    const double own_m = beside_lane_m(self_);
    const double aim_m = clear_shift_m();
    Intent intent{.pace = lane_ == Lane::line ? pace_ : std::min(pace_, kSideBySidePace),
                  .shift_m = std::clamp(aim_m, own_m - kSidestepM, own_m + kSidestepM)};
    for (const Neighbour& other : neighbours()) {
      if (other.ahead_m > 0.0 && is_in_the_way(other, aim_m)) {
        intent.max_speed_mps = std::min(intent.max_speed_mps, following_mps(other, aim_m));
      }
    }
    return {lane_, intent};
  }

 private:
  std::span<const Neighbour> neighbours() const { return {neighbours_.data(), count_}; }
  const PlanPoint& lane_point(const RoadUser& user) const { return lanes_[lane_].points[user.station]; }
  double beside_lane_m(const RoadUser& user) const { return user.offset_m - lane_point(user).offset_m; }
  double drift_mps(const RoadUser& user) const { return geo::cross(lane_point(user).forward, user.velocity_mps); }

  // Centre to centre, when their sides touch. In a corner all cars stand at an angle to the centreline together.
  double touching_m(const RoadUser& other) const {
    return lanes_[lane_].car.width_m + std::max(0.0, other.half_width_m - self_.half_width_m);
  }

  void look_around(const Traffic& traffic) {
    for (const RoadUser& user : traffic) {
      if (&user == &self_ || user.ignored) continue;
      const double ahead_m = track_.ahead_m(self_.s_m, user.s_m);
      const double closing_mps = std::abs(self_.speed_mps - user.speed_mps) + kCreepMps;
      const double gap_m = std::abs(ahead_m) - self_.half_length_m - user.half_length_m;
      if (gap_m > 20.0 + closing_mps * std::max(kAttackS, closing_mps / (2.0 * braking_mps2_))) continue;
      Neighbour& other = neighbours_[count_++] = {&user, ahead_m, gap_m};
      other.side = side_of(other);
    }
  }

  double side_of(const Neighbour& other) const {
    const RoadUser& user = *other.user;
    const double to_its_left_m = beside_lane_m(self_) - beside_lane_m(user);
    const bool left = to_its_left_m != 0.0 ? to_its_left_m > 0.0 : &self_ < &user;
    const double present_side = left ? 1.0 : -1.0;
    if (other.gap_m < 0.0) return present_side;

    const bool committed = std::abs(to_its_left_m) > kCommittedM;
    const double closing_mps = (self_.speed_mps - user.speed_mps) * (other.ahead_m > 0.0 ? 1.0 : -1.0);
    const double near_m = kNearM + (lane_ == Lane::line ? 0.0 : kStayInLaneM);
    const bool near = other.gap_m < near_m + kMirrorS * std::max(closing_mps, 0.0);
    if (other.ahead_m < 0.0) return near && committed ? present_side : 0.0;
    if (!is_worth_passing(other, closing_mps)) return near && committed ? present_side : 0.0;

    const Span& span = lane_point(user).span;
    const double left_room_m = span.left_m - user.offset_m;
    const double right_room_m = user.offset_m - span.right_m;
    const double own_room_m = left ? left_room_m : right_room_m;
    const bool stays =
        own_room_m > touching_m(user) + kInTheWayM || (near && std::abs(to_its_left_m) > touching_m(user));
    if (stays && (committed || lane_ == (left ? Lane::left : Lane::right))) return present_side;
    return left_room_m > right_room_m ? 1.0 : -1.0;
  }

  // The two are compared where the other is, since it reaches each corner first.
  bool is_worth_passing(const Neighbour& other, double closing_mps) const {
    const double own_mps = pace_ * lanes_[Lane::line].points[other.user->station].speed_mps;
    const double gain_mps = std::max(own_mps - other.user->speed_mps, 0.0);
    return own_mps > kWorthPassing * other.user->speed_mps &&
           other.gap_m < 2.0 * follow_gap_m() + kAttackS * std::min(gain_mps, std::max(closing_mps, 0.0) + kCreepMps);
  }

  // It is too late to move over once the corner ahead is too tight for this speed in that lane, unless a car is there.
  void choose_lane() {
    const Neighbour* nearest = nullptr;
    for (const Neighbour& other : neighbours()) {
      if (other.side != 0.0 && (nearest == nullptr || other.gap_m < nearest->gap_m)) nearest = &other;
    }
    const Lane wanted = nearest == nullptr ? Lane::line : nearest->side > 0.0 ? Lane::left : Lane::right;
    const bool in_time = self_.speed_mps <= lanes_[wanted].points[self_.station].ceiling_mps;
    if (in_time || wanted == Lane::line || nearest->gap_m < kNearM) lane_ = wanted;
  }

  // The least shift that clears the contested cars, the nearest having the last word.
  double clear_shift_m() const {
    double least_m = -std::numeric_limits<double>::infinity();
    double most_m = std::numeric_limits<double>::infinity();
    double least_gap_m = most_m;
    double most_gap_m = most_m;
    for (const Neighbour& other : neighbours()) {
      const double clear_m = beside_lane_m(*other.user) + other.side * (touching_m(*other.user) + kSideRoomM);
      if (other.side > 0.0 && clear_m > least_m) {
        least_m = clear_m;
        least_gap_m = other.gap_m;
      } else if (other.side < 0.0 && clear_m < most_m) {
        most_m = clear_m;
        most_gap_m = other.gap_m;
      }
    }
    if (least_m <= most_m) return std::clamp(0.0, least_m, most_m);
    if (least_gap_m < kNearM && most_gap_m < kNearM) return (least_m + most_m) / 2.0;
    return least_gap_m < most_gap_m ? least_m : most_m;
  }

  // Where the driver can be beside the other car, given the edges there.
  double reachable_m(const Neighbour& other, double aim_m) const {
    const PlanPoint& point = lane_point(*other.user);
    return std::clamp(aim_m, point.span.right_m - point.offset_m, point.span.left_m - point.offset_m);
  }

  bool is_in_the_way(const Neighbour& other, double aim_m) const {
    const RoadUser& user = *other.user;
    const double closing_mps = std::max(self_.speed_mps - user.speed_mps, kCreepMps);
    const double meet_s = std::max(other.gap_m - follow_gap_m(), 0.0) / closing_mps;
    const double own_m = beside_lane_m(self_);
    const double step_m = kSidestepMps * std::max(meet_s - 0.5, 0.0);
    const double own_then_m = std::clamp(reachable_m(other, aim_m), own_m - step_m, own_m + step_m);
    const double apart_m = beside_lane_m(user) - own_then_m;
    const double soon_m = apart_m + 0.4 * (drift_mps(user) - (step_m > 0.0 ? 0.0 : drift_mps(self_)));
    return apart_m * soon_m < 0.0 || std::min(std::abs(apart_m), std::abs(soon_m)) < touching_m(user) + kInTheWayM;
  }

  double follow_gap_m() const { return kFollowGapM + kFollowGapS * std::max(self_.speed_mps, 0.0); }

  double following_mps(const Neighbour& other, double aim_m) const {
    const RoadUser& user = *other.user;
    const double spare_m = other.gap_m - follow_gap_m();
    const double closing_mps =
        std::min(kCatchingUpPerS * spare_m, std::sqrt(2.0 * braking_mps2_ * std::max(spare_m, 0.0)));
    const double speed_mps = user.speed_mps - kBrakeLightS * user.slowing_mps2 + closing_mps;
    if (!user.solid) return std::max(speed_mps, kPastGhostShare * free_speed_mps_);
    const bool has_way_round = std::abs(reachable_m(other, aim_m) - beside_lane_m(user)) > touching_m(user);
    return has_way_round ? std::max(speed_mps, kCreepMps) : speed_mps;
  }

  const track::Track& track_;
  const Lanes& lanes_;
  const RoadUser& self_;
  Lane lane_;
  double pace_;
  double free_speed_mps_;
  double braking_mps2_;
  std::array<Neighbour, kMaxRivals> neighbours_;
  std::size_t count_ = 0;
};

}  // namespace

Tactics choose_tactics(const track::Track& track, const Lanes& lanes, const Traffic& traffic, int self, Lane lane,
                       double pace) {
  return Racecraft(track, lanes, traffic[self], lane, pace).choose(traffic);
}

}  // namespace ortholap::sim
