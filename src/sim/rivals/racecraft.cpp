// Three rules, in this order:
//  1. A car that is alongside, or soon will be, decides the lane: each takes the one on its own side.
//  2. Within the lane, keep clear of every such car. This also steers round one that stands where no lane is free.
//  3. Stay behind whatever is still in the way.

#include "sim/rivals/racecraft.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include "geo/units.hpp"

namespace ortholap::sim {
namespace {

constexpr double kSideRoomM = 0.8;     // left between the sides of two cars
constexpr double kInTheWayM = 0.3;     // with less between their sides, the car behind must follow
constexpr double kCommittedM = 0.8;    // a car this far to one side has chosen that side
constexpr double kSidestepM = 1.1;     // the aim leads the car by at most this, which sets how fast it moves across
constexpr double kSidestepMps = 1.5;   // what a driver counts on, when judging whether it will be clear in time
constexpr double kSteeringLagS = 0.6;  // from aiming at a shift to being there
constexpr double kMergeMps = 2.0;      // a car joins another lane only while it crosses it no faster than this
constexpr double kSameBendM = 20.0;
constexpr double kDriftS = 0.4;         // how far ahead a driver foresees a car that moves across
constexpr double kNearM = 2.0;          // nose to tail: as good as alongside
constexpr double kStayInLaneM = 2.0;    // further, for a car already in a lane, so that it does not weave
constexpr double kMirrorS = 1.5;        // room is left for a car that will be alongside within this time
constexpr double kAttackS = 3.0;        // a pass begins this long before the car ahead is reached
constexpr double kWorthPassing = 1.01;  // times the other's speed

constexpr double kFollowGapM = 1.5;
constexpr double kFollowGapS = 0.1;
constexpr double kCatchingUpPerS = 1.0;      // closing speed for each metre to spare
constexpr double kEasyBrakingShare = 0.6;    // of the tyres' grip without downforce: enough even in a corner
constexpr double kDropBackMps = 2.5;         // a car that is too close falls back gently, or the whole queue would stop
constexpr double kCopiedBrakingShare = 0.7;  // of the braking of the car ahead; with all of it, jolts grow down a queue
constexpr double kBrakingLagS = 0.17;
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

// Where a goal will be by the time the brakes bite.
double urgency_mps(SpeedGoal goal) { return goal.speed_mps + kBrakingLagS * goal.change_mps2; }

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
    const double aim_m = within_room_m(clear_shift_m(), self_);
    Tactics tactics{lane_,
                    {.pace = lane_ == Lane::line ? pace_ : std::min(pace_, kSideBySidePace),
                     .shift_m = std::clamp(aim_m, own_m - kSidestepM, own_m + kSidestepM)}};
    for (const Neighbour& other : neighbours()) {
      if (other.ahead_m <= 0.0 || !is_in_the_way(other, aim_m)) continue;
      const SpeedGoal goal = following(other, aim_m);
      if (!tactics.behind || urgency_mps(goal) < urgency_mps(*tactics.behind)) tactics.behind = goal;
    }
    return tactics;
  }

 private:
  std::span<const Neighbour> neighbours() const { return {neighbours_.data(), count_}; }
  const PlanPoint& lane_point(const RoadUser& user) const { return lanes_[lane_].points[user.station]; }
  double beside_lane_m(const RoadUser& user) const {
    return geo::cross(lane_point(user).forward, user.position - lane_point(user).position);
  }
  double drift_mps(const RoadUser& user) const { return geo::cross(lane_point(user).forward, user.velocity_mps); }

  // Centre to centre, when their sides touch.
  double touching_m(const RoadUser& other) const { return lanes_[lane_].car.width_m / 2.0 + other.half_width_m; }

  // On the inside of a tight corner, cars are much closer than they are along the centreline.
  double ahead_of_self_m(const RoadUser& user) const {
    const double along_road_m = track_.ahead_m(self_.s_m, user.s_m);
    if (std::abs(along_road_m) > kSameBendM) return along_road_m;
    return geo::dot(user.position - self_.position, geo::unit(lane_point(self_).forward + lane_point(user).forward));
  }

  void look_around(const Traffic& traffic) {
    for (const RoadUser& user : traffic) {
      if (&user == &self_ || user.ignored) continue;
      const double ahead_m = ahead_of_self_m(user);
      const double closing_mps = std::abs(self_.speed_mps - user.speed_mps) + kCreepMps;
      const double gap_m = std::abs(ahead_m) - self_.half_length_m - user.half_length_m;
      if (gap_m > 20.0 + closing_mps * std::max(kAttackS, closing_mps / (2.0 * braking_mps2_))) continue;
      Neighbour& other = neighbours_[count_++] = {&user, ahead_m, gap_m};
      other.side = side_of(other);
      if (other.side != 0.0 && (nearest_ == nullptr || gap_m < nearest_->gap_m)) nearest_ = &other;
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
    return !other.user->abreast && own_mps > kWorthPassing * other.user->speed_mps &&
           other.gap_m < 2.0 * follow_gap_m() + kAttackS * std::min(gain_mps, std::max(closing_mps, 0.0) + kCreepMps);
  }

  void choose_lane() {
    const Lane wanted = nearest_ == nullptr ? Lane::line : nearest_->side > 0.0 ? Lane::left : Lane::right;
    const bool forced = nearest_ != nullptr && nearest_->gap_m < kNearM;
    if (wanted != lane_ && (forced || can_join(wanted))) lane_ = wanted;
  }

  // Not in the middle of a corner that the lane takes differently.
  bool can_join(Lane lane) const {
    const PlanPoint& point = lanes_[lane].points[self_.station];
    const double shift_m = self_.offset_m - point.offset_m;
    return self_.speed_mps <= point.ceiling_mps &&
           std::abs(geo::cross(point.forward, self_.velocity_mps)) < kMergeMps &&
           shift_m > point.room.right_m - kInTheWayM && shift_m < point.room.left_m + kInTheWayM;
  }

  // The least shift that clears the contested cars. While one is alongside, those further off must wait.
  double clear_shift_m() const {
    if (nearest_ == nullptr) return 0.0;
    double least_m = -std::numeric_limits<double>::infinity();
    double most_m = std::numeric_limits<double>::infinity();
    for (const Neighbour& other : neighbours()) {
      const bool counts = other.gap_m < kNearM || (nearest_->gap_m >= kNearM && other.side == nearest_->side);
      if (!counts) continue;
      const RoadUser& user = *other.user;
      const double coming_m = kDriftS * std::max(other.side * drift_mps(user), 0.0);
      const double clear_m = beside_lane_m(user) + other.side * (touching_m(user) + kSideRoomM + coming_m);
      if (other.side > 0.0) least_m = std::max(least_m, clear_m);
      if (other.side < 0.0) most_m = std::min(most_m, clear_m);
    }
    return least_m <= most_m ? std::clamp(0.0, least_m, most_m) : (least_m + most_m) / 2.0;
  }

  // A lane sweeps from edge to edge, so a shift must be given up before the edge arrives.
  double within_room_m(double shift_m, const RoadUser& at) const {
    const auto lead = static_cast<int>(kSteeringLagS * std::max(at.speed_mps, 0.0) / track_.spacing_m());
    for (const int station : {at.station + lead, at.station + lead / 2, at.station}) {
      const Span& room = lanes_[lane_].points[track_.wrap_index(station)].room;
      shift_m = std::max(std::min(shift_m, room.left_m), room.right_m);
    }
    return shift_m;
  }

  bool is_in_the_way(const Neighbour& other, double aim_m) const {
    const RoadUser& user = *other.user;
    const double closing_mps = std::max(self_.speed_mps - user.speed_mps, kCreepMps);
    const double meet_s = std::max(other.gap_m - follow_gap_m(), 0.0) / closing_mps;
    const double own_m = beside_lane_m(self_);
    const double step_m = kSidestepMps * std::max(meet_s - 0.5, 0.0);
    const double own_then_m = std::clamp(within_room_m(aim_m, user), own_m - step_m, own_m + step_m);
    const double apart_m = beside_lane_m(user) - own_then_m;
    const double soon_m = apart_m + kDriftS * (drift_mps(user) - (step_m > 0.0 ? 0.0 : drift_mps(self_)));
    return apart_m * soon_m < 0.0 || std::min(std::abs(apart_m), std::abs(soon_m)) < touching_m(user) + kInTheWayM;
  }

  double follow_gap_m() const { return kFollowGapM + kFollowGapS * std::max(self_.speed_mps, 0.0); }

  SpeedGoal following(const Neighbour& other, double aim_m) const {
    const RoadUser& user = *other.user;
    const double spare_m = other.gap_m - follow_gap_m();
    const double closing_mps =
        std::clamp(kCatchingUpPerS * spare_m, -kDropBackMps, std::sqrt(2.0 * braking_mps2_ * std::max(spare_m, 0.0)));
    const bool has_way_round = std::abs(within_room_m(aim_m, user) - beside_lane_m(user)) > touching_m(user);
    const double least_mps = !user.solid ? kPastGhostShare * free_speed_mps_ : has_way_round ? kCreepMps : 0.0;
    const double speed_mps = user.speed_mps + closing_mps;
    return speed_mps > least_mps ? SpeedGoal{speed_mps, -kCopiedBrakingShare * user.slowing_mps2}
                                 : SpeedGoal{least_mps};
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
  const Neighbour* nearest_ = nullptr;  // of those with a side
};

}  // namespace

Tactics choose_tactics(const track::Track& track, const Lanes& lanes, const Traffic& traffic, int self, Lane lane,
                       double pace) {
  return Racecraft(track, lanes, traffic[self], lane, pace).choose(traffic);
}

}  // namespace ortholap::sim
