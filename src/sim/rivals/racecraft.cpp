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
constexpr double kDriftS = 0.4;            // how far ahead a driver foresees a car that moves across
constexpr double kNearM = 2.0;             // nose to tail: as good as alongside
constexpr double kStayInLaneM = 2.0;       // further, for a car already in a lane, so that it does not weave
constexpr double kMirrorS = 1.5;           // room is left for a car that will be alongside within this time
constexpr double kAttackS = 3.0;           // a pass begins this long before the car ahead is reached
constexpr double kForcedOverspeed = 1.04;  // of a lane's speed: any faster, and moving into it means sliding off it

// The other car's speed, as a share of the driver's own at the same place.
constexpr double kWorthPassingShare = 0.99;
constexpr double kBeingCaughtShare = 0.9;
constexpr double kInTroubleShare = 0.7;

constexpr double kFollowGapM = 1.5;
constexpr double kFollowGapS = 0.1;
constexpr double kCatchingUpPerS = 1.0;      // closing speed for each metre to spare
constexpr double kEasyBrakingShare = 0.6;    // of the tyres' grip without downforce: enough even in a corner
constexpr double kDropBackMps = 2.5;         // a car that is too close falls back gently, or the whole queue would stop
constexpr double kCopiedBrakingShare = 0.7;  // of the braking of the car ahead; with all of it, jolts grow down a queue
constexpr double kBrakingLagS = 0.17;
constexpr double kYellowFlagMps =
    20.0;  // past a standing car, and from this far before it: slow enough to use all the road
constexpr double kYellowFlagM = 30.0;
constexpr double kPullOutM = 6.0;          // left behind a standing car, to steer round it in
constexpr double kCreepMps = 2.5;          // a car must roll to steer round one that stands still
constexpr double kPastGhostShare = 0.6;    // of its pace: a driver lifts for a spun car, but need not stop
constexpr double kSideBySidePace = 0.975;  // leaves some grip for avoiding action

constexpr double kBeatenPaceShare = 0.95;

// Another car, from the driver's seat.
struct Neighbour {
  const RoadUser* user = nullptr;
  double ahead_m = 0.0;  // centre to centre; negative behind
  double gap_m = 0.0;    // nose to tail; negative when alongside
  double side = 0.0;     // on which to pass it, or be passed: 1 is to its left, -1 to its right, 0 no contest

  bool alongside() const { return gap_m < kNearM; }
  bool blocks_road() const { return ahead_m > 0.0 && user->standing; }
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
    const double wanted_m = clear_shift_m();
    const double aim_m = within_room_m(wanted_m, self_);
    Tactics tactics{lane_,
                    {.pace = pace_in_traffic(), .shift_m = std::clamp(aim_m, own_m - kSidestepM, own_m + kSidestepM)}};
    const auto hold_to = [&](SpeedGoal goal) {
      if (!tactics.behind || urgency_mps(goal) < urgency_mps(*tactics.behind)) tactics.behind = goal;
    };
    for (const Neighbour& other : neighbours()) {
      if (other.ahead_m <= 0.0) continue;
      if (other.user->standing) hold_to(yellow_flag(other));
      if (is_in_the_way(other, aim_m)) hold_to(following(other, wanted_m));
      if (lane_ == Lane::line && is_being_caught(other))
        hold_to(slower(lane_speed(Lane::left), lane_speed(Lane::right)));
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
      const double sight_m = closing_mps * std::max(kAttackS, closing_mps / (2.0 * braking_mps2_));
      if (gap_m > sight_m + (ahead_m > 0.0 ? kMirrorS * std::abs(self_.speed_mps) : 0.0)) continue;
      Neighbour& other = neighbours_[count_++] = {&user, ahead_m, gap_m};
      other.side = side_of(other);
    }
    // Ties go by the car, so that every sort gives one order.
    std::sort(neighbours_.begin(), neighbours_.begin() + count_, [](const Neighbour& a, const Neighbour& b) {
      return a.gap_m != b.gap_m ? a.gap_m < b.gap_m : a.user < b.user;
    });
    const bool yellow = std::any_of(neighbours().begin(), neighbours().end(),
                                    [](const Neighbour& other) { return other.blocks_road(); });
    for (Neighbour& other : std::span(neighbours_.data(), count_)) {
      if (yellow && !other.alongside() && !other.blocks_road()) other.side = 0.0;
      if (contested_ == nullptr && other.side != 0.0) contested_ = &other;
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
        own_room_m > touching_m(user) + kSideRoomM || (near && std::abs(to_its_left_m) > touching_m(user));
    if (stays && (committed || lane_ == (left ? Lane::left : Lane::right))) return present_side;
    return left_room_m > right_room_m ? 1.0 : -1.0;
  }

  // The two are compared where the other is, since it reaches each corner first.
  double own_speed_at_mps(const RoadUser& user) const {
    return pace_ * lanes_[Lane::line].points[user.station].speed_mps;
  }

  bool is_quicker(const RoadUser& user) const { return user.pace && self_.pace && *user.pace > *self_.pace; }

  bool is_worth_passing(const Neighbour& other, double closing_mps) const {
    const RoadUser& user = *other.user;
    if (user.standing) return true;
    const double own_mps = own_speed_at_mps(user);
    const double reach_m = kAttackS * std::min(own_mps - user.speed_mps, std::max(closing_mps, 0.0) + kCreepMps);
    return !user.abreast && user.speed_mps < own_mps * (is_quicker(user) ? kInTroubleShare : kWorthPassingShare) &&
           other.gap_m < 2.0 * follow_gap_m() + reach_m;
  }

  // At the limit on the racing line a driver can neither brake nor swerve, so it slows in time to take either lane.
  bool is_being_caught(const Neighbour& other) const {
    return other.user->solid && other.user->speed_mps < kBeingCaughtShare * own_speed_at_mps(*other.user) &&
           other.gap_m < kMirrorS * self_.speed_mps;
  }

  SpeedGoal lane_speed(Lane lane) const {
    const double here_mps = kSideBySidePace * lanes_[lane].points[self_.station].ceiling_mps;
    const double next_mps = kSideBySidePace * lanes_[lane].points[track_.wrap_index(self_.station + 1)].ceiling_mps;
    return {here_mps, std::min(next_mps * next_mps - here_mps * here_mps, 0.0) / (2.0 * track_.spacing_m())};
  }

  SpeedGoal yellow_flag(const Neighbour& other) const {
    const double spare_m = std::max(other.gap_m - kYellowFlagM, 0.0);
    return {std::sqrt(kYellowFlagMps * kYellowFlagMps + 2.0 * braking_mps2_ * spare_m),
            spare_m > 0.0 ? -braking_mps2_ : 0.0};
  }

  // Two cars of one pace would stay side by side for laps and block the road, so a rival that is beaten lifts.
  double pace_in_traffic() const {
    if (lane_ == Lane::line) return pace_;
    const bool beaten = std::any_of(neighbours().begin(), neighbours().end(), [&](const Neighbour& other) {
      const bool player_leads = self_.pace && !other.user->pace && other.ahead_m > self_.half_length_m;
      return other.alongside() && other.user->solid && (is_quicker(*other.user) || player_leads) &&
             other.user->speed_mps > kInTroubleShare * self_.speed_mps;
    });
    return std::min(pace_, kSideBySidePace) * (beaten ? kBeatenPaceShare : 1.0);
  }

  void choose_lane() {
    const Lane wanted = contested_ == nullptr ? Lane::line : contested_->side > 0.0 ? Lane::left : Lane::right;
    const bool forced = contested_ != nullptr && contested_->alongside() &&
                        self_.speed_mps < kForcedOverspeed * lanes_[wanted].points[self_.station].ceiling_mps;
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

  // The least shift that clears the contested cars, nearest first. No pass begins while a car is alongside, but one
  // that stands must be cleared all the same.
  double clear_shift_m() const {
    double least_m = -std::numeric_limits<double>::infinity();
    double most_m = std::numeric_limits<double>::infinity();
    for (const Neighbour& other : neighbours()) {
      if (other.side == 0.0) continue;
      const RoadUser& user = *other.user;
      const double coming_m = kDriftS * std::max(other.side * drift_mps(user), 0.0);
      const double clear_m = beside_lane_m(user) + other.side * (touching_m(user) + kSideRoomM + coming_m);
      const bool fits = other.side > 0.0 ? clear_m <= most_m : clear_m >= least_m;
      const bool passing = !contested_->alongside() && other.side == contested_->side;
      if (!other.alongside() && !(fits && (passing || user.standing))) continue;
      if (other.side > 0.0) least_m = std::max(least_m, clear_m);
      if (other.side < 0.0) most_m = std::min(most_m, clear_m);
    }
    return least_m <= most_m ? std::clamp(0.0, least_m, most_m) : (least_m + most_m) / 2.0;
  }

  // A lane sweeps from edge to edge, so a shift must be given up before the edge arrives.
  double within_room_m(double shift_m, const RoadUser& at) const {
    const bool slow = self_.speed_mps < std::min(kYellowFlagMps + kCreepMps, kInTroubleShare * free_speed_mps_);
    const auto lead = static_cast<int>(kSteeringLagS * std::max(at.speed_mps, 0.0) / track_.spacing_m());
    for (const int station : {at.station + lead, at.station + lead / 2, at.station}) {
      const PlanPoint& point = lanes_[lane_].points[track_.wrap_index(station)];
      const Span room =
          slow ? Span{point.span.right_m - point.offset_m, point.span.left_m - point.offset_m} : point.room;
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
    const double spare_m = other.gap_m - follow_gap_m() - (user.standing ? kPullOutM : 0.0);
    const double closing_mps =
        std::clamp(kCatchingUpPerS * spare_m, -kDropBackMps, std::sqrt(2.0 * braking_mps2_ * std::max(spare_m, 0.0)));
    const bool has_way_round = std::abs(within_room_m(aim_m, user) - beside_lane_m(user)) > touching_m(user);
    double least_mps = has_way_round ? kCreepMps : 0.0;
    if (!self_.solid) least_mps = 2.0 * kCreepMps;  // put back behind a car that blocks the road, it must get through
    if (!user.solid) least_mps = kPastGhostShare * free_speed_mps_;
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
  const Neighbour* contested_ = nullptr;  // the nearest with a side
};

}  // namespace

Tactics choose_tactics(const track::Track& track, const Lanes& lanes, const Traffic& traffic, int self, Lane lane,
                       double pace) {
  return Racecraft(track, lanes, traffic[self], lane, pace).choose(traffic);
}

}  // namespace ortholap::sim
