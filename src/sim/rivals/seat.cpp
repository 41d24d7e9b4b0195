#include "sim/rivals/seat.hpp"

#include <algorithm>
#include <cmath>

#include "geo/units.hpp"

namespace ortholap::sim {
namespace {

constexpr double kFollowGapM = 1.5;
// In the order of BodyStyle. Any less, and jolts grow down a queue; weak brakes need more.
constexpr std::array<double, kBodyStyleNames.size()> kFollowGapsS{0.1, 0.12, 0.2, 0.35, 0.15};
constexpr double kEasyBrakingShare = 0.6;  // of the tyres' grip without downforce: there even in a corner
constexpr double kSteeringLagS = 0.6;      // from aiming at a shift to being there
constexpr double kSameBendM = 20.0;        // within this, the way from one car to another is nearly straight
constexpr double kFunnelS = 2.5;           // to drop back by a car's length
constexpr double kFunnelLengths = 2.0;
constexpr double kBehindS = 0.6;  // a car that keeps its distance further back is no concern
constexpr double kTieM = 1e-6;

}  // namespace

Seat::Seat(const DriveContext& context, const Lanes& all_lanes, const Traffic& traffic, int car, Lane own_lane,
           double own_pace)
    : track(context.track),
      spec(context.spec),
      air_kgpm3(context.air_kgpm3),
      handling(context.handling),
      lanes(all_lanes),
      self(traffic[car]),
      lane(own_lane),
      pace(own_pace) {
  single_file_ = outlook().to_single_file_m < kFunnelLengths * spec.length_m + kFunnelS * std::max(self.speed_mps, 0.0);
  const double braking_mps2 = easy_braking_mps2();
  for (const RoadUser& user : traffic) {
    if (&user == &self || user.ignored) continue;
    const double ahead_m = ahead_of_self_m(user);
    const double gap_m = std::abs(ahead_m) - self.half_length_m - user.half_length_m;
    const double closing_mps = std::abs(self.speed_mps - user.speed_mps) + kCreepMps;
    const bool closes_slowly = closing_mps < braking_mps2 * kAttackS;  // nearly always, which saves a division
    const double sight_m =
        closing_mps * (closes_slowly ? kAttackS : std::max(kAttackS, closing_mps / (2.0 * braking_mps2))) +
        (ahead_m > 0.0 ? kMirrorS : kBehindS) * std::abs(self.speed_mps);
    if (gap_m <= sight_m) neighbours_[count_++] = {&user, ahead_m, gap_m};
  }
  single_file_ = single_file_ || std::any_of(neighbours_.data(), neighbours_.data() + count_,
                                             [](const Neighbour& it) { return it.blocks_road(); });
  // Ties go by the car, so that every library's sort gives the same order.
  std::sort(neighbours_.data(), neighbours_.data() + count_, [](const Neighbour& a, const Neighbour& b) {
    return a.gap_m != b.gap_m ? a.gap_m < b.gap_m : a.user < b.user;
  });
}

// On the inside of a tight corner, cars are much closer than they are along the centreline. Two drivers must agree on
// which is ahead, or each would wait for the other.
inline double Seat::ahead_of_self_m(const RoadUser& user) const {
  const double along_road_m = track.ahead_m(self.s_m, user.s_m);
  if (std::abs(along_road_m) > kSameBendM) return along_road_m;
  const geo::Vec2 own = track.stations()[self.station].forward;
  const geo::Vec2 its = track.stations()[user.station].forward;
  const double ahead_m = geo::dot(user.position - self.position, geo::unit(own + its));
  if (ahead_m * along_road_m < 0.0 && geo::dot(own, its) < 0.5) return along_road_m;  // either side of a hairpin
  return ahead_m != 0.0 ? ahead_m : &user < &self ? kTieM : -kTieM;
}

double Seat::follow_gap_m() const {
  return kFollowGapM + kFollowGapsS[static_cast<std::size_t>(spec.style)] * std::max(self.speed_mps, 0.0);
}

double Seat::easy_braking_mps2() const {
  return kEasyBrakingShare * handling.grip * spec.tyres.friction * geo::kGravityMps2;
}

// A lane sweeps from edge to edge, so at speed a shift must be given up before the edge arrives.
double Seat::within_room_m(double shift_m, const RoadUser& at) const {
  const bool slow =
      self.speed_mps < kYellowFlagMps + kCreepMps && self.speed_mps < kInTroubleShare * free_speed_mps(self);
  const auto lead = static_cast<int>(kSteeringLagS * std::max(at.speed_mps, 0.0) / track.spacing_m());
  for (const int station : {at.station + lead, at.station + lead / 2, at.station}) {
    const PlanPoint& point = lanes[lane].points[track.wrap_index(station)];
    const OffsetRange room =
        slow ? OffsetRange{point.span.right_m - point.offset_m, point.span.left_m - point.offset_m} : point.room;
    shift_m = std::max(std::min(shift_m, room.left_m), room.right_m);
  }
  return shift_m;
}

}  // namespace ortholap::sim
