#include "sim/rivals/duel.hpp"

#include <algorithm>
#include <cmath>

namespace ortholap::sim {
namespace {

constexpr double kClearlySlowerShare = 0.95;  // of the driver's own speed: such a car is passed anywhere
constexpr double kCautiousEdge = 0.008;       // the edge in pace without which a driver stays behind,
constexpr double kBoldEdge = -0.002;          // at either end of its attack
constexpr double kCautiousHope = 0.7;         // how much of a run it believes in
constexpr double kBoldHope = 1.3;
constexpr double kTowShare = 0.05;  // of speed, that a full slipstream adds on a straight
constexpr double kDrsShare = 0.04;
constexpr double kLongestRunS = 8.0;

constexpr double kThreatS = 0.15;        // behind, by the time that they brake
constexpr double kEarliestCoverS = 6.0;  // before the braking point
constexpr double kLatestCoverS = 2.0;    // nobody moves under braking
constexpr double kLetByS = 0.6;          // behind: any sooner, and the lapped car loses time for nothing

constexpr double kClaimPerEdgeM = 100.0;  // a car that is 1% quicker counts as a metre further on
constexpr double kInsideClaimM = 1.0;
constexpr double kBoldClaimM = 2.0;
constexpr double kBeatenShare = 0.92;  // drops a car's length in one corner
constexpr double kLappedShare = 0.88;

double gain_on_straight(const RoadUser& user) { return kTowShare * user.tow + (user.has_drs ? kDrsShare : 0.0); }

// Whether what is left of this straight is enough to draw level.
bool has_run_on(const Seat& seat, const Neighbour& other, double closing_mps) {
  const RoadUser& self = seat.self;
  const double edge = seat.edge_over(*other.user);
  if (edge < geo::mix(kCautiousEdge, kBoldEdge, self.attack) && other.user->pace) return false;
  const double gain = edge + gain_on_straight(self) - gain_on_straight(*other.user);
  const double run_m =
      std::max(gain * self.speed_mps, closing_mps) * std::min(seat.outlook().to_corner_s, kLongestRunS);
  return geo::mix(kCautiousHope, kBoldHope, self.attack) * run_m > other.gap_m + self.half_length_m;
}

// Two cars that stayed side by side would hold up all behind them, so in a corner the one with less claim lifts.
bool is_beaten_by(const Seat& seat, const Neighbour& other) {
  const RoadUser& self = seat.self;
  const RoadUser& user = *other.user;
  if (!other.alongside() || !user.solid || user.speed_mps < kInTroubleShare * self.speed_mps) return false;
  if (seat.outlook().to_corner_s > 0.0 || seat.laps(self, user)) return false;
  const bool inside = (self.offset_m - user.offset_m) * seat.outlook().inside > 0.0;
  return other.ahead_m > kClaimPerEdgeM * seat.edge_over(user) + (inside ? kInsideClaimM : -kInsideClaimM) +
                             kBoldClaimM * (self.attack - user.attack);
}

const Neighbour* car_to_let_by(const Seat& seat) {
  if (!seat.self.blue_flag || seat.in_single_file()) return nullptr;
  for (const Neighbour& other : seat.neighbours()) {
    const bool close_behind = other.ahead_m < 0.0 && other.gap_m < kAlongsideM + kLetByS * other.user->speed_mps;
    if (close_behind && seat.laps(*other.user, seat.self)) return &other;
  }
  return nullptr;
}

}  // namespace

bool is_worth_passing(const Seat& seat, const Neighbour& other, double closing_mps) {
  const RoadUser& user = *other.user;
  if (user.standing) return true;
  if (user.abreast || seat.in_single_file() || seat.laps(user, seat.self)) return false;
  const double own_mps = seat.free_speed_mps(user);
  const double reach_m = kAttackS * std::clamp(own_mps - user.speed_mps, 0.0, std::max(closing_mps, 0.0) + kCreepMps);
  if (other.gap_m > 2.0 * seat.follow_gap_m() + reach_m) return false;
  const bool is_a_match = user.pace && seat.edge_over(user) < 1.0 - kClearlySlowerShare - kDrsShare / 2.0;
  return user.speed_mps < own_mps * (is_a_match ? kInTroubleShare : kClearlySlowerShare) ||
         seat.laps(seat.self, user) || has_run_on(seat, other, closing_mps);
}

bool is_time_to_defend(const Seat& seat) {
  const double to_corner_s = seat.outlook().to_corner_s;
  if (to_corner_s > kEarliestCoverS || to_corner_s < kLatestCoverS) return false;
  if (seat.in_single_file() || seat.self.blue_flag || seat.lane != Lane::line) return false;
  bool threatened = false;
  for (const Neighbour& other : seat.neighbours()) {
    const RoadUser& user = *other.user;
    const double closing_mps = user.speed_mps - seat.self.speed_mps;
    if (other.alongside()) return false;
    if (other.ahead_m > 0.0 || !user.solid || seat.laps(seat.self, user)) continue;
    if (other.gap_m < kAlongsideM + kMirrorS * closing_mps) return false;  // too late to move safely
    const bool has_run = closing_mps > 0.0 && other.gap_m < kThreatS * user.speed_mps + closing_mps * to_corner_s;
    threatened = threatened || (has_run && seat.edge_over(user) <= 0.0);
  }
  return threatened;
}

std::optional<Lane> lane_to_be_lapped_in(const Seat& seat) {
  const Neighbour* leader = car_to_let_by(seat);
  if (leader == nullptr) return std::nullopt;
  if (seat.lane != Lane::line) return seat.lane;
  const double between_m = (seat.lanes[Lane::left].points[leader->user->station].offset_m +
                            seat.lanes[Lane::right].points[leader->user->station].offset_m) /
                           2.0;
  return leader->user->offset_m > between_m ? Lane::right : Lane::left;
}

// A lane's own speeds are those of a whole lap in it. A car that has only just pulled out has the line's on a straight.
Intent pace_in_traffic(const Seat& seat) {
  const RoadUser& self = seat.self;
  // The plan has the flap open in every zone. A driver who is not flat out must feel its loss all the same.
  const bool lacks_drs =
      !self.has_drs && seat.lanes[Lane::line].points[self.station].drs && !seat.spec.aero.active_wings;
  Intent intent{.pace = seat.pace, .straight_share = 1.0 + kTowShare * self.tow - (lacks_drs ? kDrsShare / 2.0 : 0.0)};
  if (seat.lane == Lane::line) return intent;

  intent.straight_share *= seat.lanes[Lane::line].points[self.station].speed_mps / seat.lane_point(self).speed_mps;
  intent.corner_share = std::min(1.0, kSideBySidePace / seat.pace);
  const std::span<const Neighbour> others = seat.neighbours();
  if (car_to_let_by(seat) != nullptr) {
    intent.pace *= kLappedShare;
  } else if (std::any_of(others.begin(), others.end(), [&](const Neighbour& it) { return is_beaten_by(seat, it); })) {
    intent.corner_share *= kBeatenShare;
  }
  return intent;
}

}  // namespace ortholap::sim
