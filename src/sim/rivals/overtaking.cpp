#include "sim/rivals/overtaking.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/rivals/duel.hpp"

namespace ortholap::sim {
namespace {

constexpr double kSideRoomM = 0.8;         // left between the sides of two cars
constexpr double kCommittedM = 0.8;        // a car this far to one side of another has chosen that side
constexpr double kStayInLaneM = 2.0;       // a car in a lane waits for this much more gap, so that it does not weave
constexpr double kMergeMps = 2.0;          // a car joins another lane only while it crosses it no faster than this
constexpr double kForcedOverspeed = 1.04;  // of a lane's speed: any faster, and moving into it means sliding off it

double side_of(const Seat& seat, const Neighbour& other) {
  const RoadUser& user = *other.user;
  const double to_its_left_m = seat.beside_lane_m(seat.self) - seat.beside_lane_m(user);
  const bool left = to_its_left_m != 0.0 ? to_its_left_m > 0.0 : &seat.self < &user;
  const double present_side = left ? 1.0 : -1.0;
  if (other.gap_m < 0.0) return present_side;
  if (seat.in_single_file() && !user.standing && !seat.self.standing) return 0.0;

  const bool committed = std::abs(to_its_left_m) > kCommittedM;
  const double closing_mps = (seat.self.speed_mps - user.speed_mps) * (other.ahead_m > 0.0 ? 1.0 : -1.0);
  const double near_m = kAlongsideM + (seat.lane == Lane::line ? 0.0 : kStayInLaneM);
  const bool soon_alongside = other.gap_m < near_m + kMirrorS * std::max(closing_mps, 0.0);
  if (other.ahead_m < 0.0 || !is_worth_passing(seat, other, closing_mps)) {
    return soon_alongside && committed ? present_side : 0.0;
  }

  const OffsetRange& span = seat.lane_point(user).span;
  const double left_room_m = span.left_m - user.offset_m;
  const double right_room_m = user.offset_m - span.right_m;
  const bool has_room = (left ? left_room_m : right_room_m) > seat.touching_m(user) + kSideRoomM ||
                        (soon_alongside && std::abs(to_its_left_m) > seat.touching_m(user));
  if (has_room && (committed || seat.lane == (left ? Lane::left : Lane::right))) return present_side;
  return left_room_m > right_room_m ? 1.0 : -1.0;
}

const Neighbour* nearest_contested(const Seat& seat) {
  for (const Neighbour& other : seat.neighbours()) {
    if (other.side != 0.0) return &other;
  }
  return nullptr;
}

// Not in the middle of a corner that the lane takes differently.
bool can_join(const RoadUser& self, const PlanPoint& point, double ceiling_mps) {
  const double shift_m = self.offset_m - point.offset_m;
  return self.speed_mps <= ceiling_mps && std::abs(geo::cross(point.forward, self.velocity_mps)) < kMergeMps &&
         shift_m > point.room.right_m - kInTheWayM && shift_m < point.room.left_m + kInTheWayM;
}

}  // namespace

void choose_lane(Seat& seat, Lane preferred) {
  const std::span<Neighbour> others = seat.neighbours();
  const bool yellow_flag =
      std::any_of(others.begin(), others.end(), [](const Neighbour& it) { return it.blocks_road(); });
  for (Neighbour& other : others) {
    if (!yellow_flag || other.alongside() || other.blocks_road()) other.side = side_of(seat, other);
  }
  const Neighbour* nearest = nearest_contested(seat);
  const Lane wanted = nearest == nullptr ? preferred : nearest->side > 0.0 ? Lane::left : Lane::right;
  const PlanPoint& point = seat.lanes[wanted].points[seat.self.station];
  const double ceiling_mps = seat.on(wanted).ceiling_mps(seat.self.station);
  const bool forced =
      nearest != nullptr && nearest->alongside() && seat.self.speed_mps < kForcedOverspeed * ceiling_mps;
  if (forced || can_join(seat.self, point, ceiling_mps)) seat.lane = wanted;
}

// No pass begins while a car is alongside, but one that stands must be cleared all the same.
double clear_shift_m(const Seat& seat, double wanted_m) {
  const Neighbour* nearest = nearest_contested(seat);
  if (nearest == nullptr) return wanted_m;
  double least_m = -std::numeric_limits<double>::infinity();
  double most_m = std::numeric_limits<double>::infinity();
  for (const Neighbour& other : seat.neighbours()) {
    const RoadUser& user = *other.user;
    const double coming_m = kDriftS * std::max(other.side * seat.drift_mps(user), 0.0);
    const double clear_m = seat.beside_lane_m(user) + other.side * (seat.touching_m(user) + kSideRoomM + coming_m);
    const bool fits = other.side > 0.0 ? clear_m <= most_m : clear_m >= least_m;
    const bool passing = !nearest->alongside() && other.side == nearest->side;
    if (!other.alongside() && !(fits && (passing || user.standing))) continue;
    if (other.side > 0.0) least_m = std::max(least_m, clear_m);
    if (other.side < 0.0) most_m = std::min(most_m, clear_m);
  }
  return least_m <= most_m ? std::clamp(wanted_m, least_m, most_m) : (least_m + most_m) / 2.0;
}

}  // namespace ortholap::sim
