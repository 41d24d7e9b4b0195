#include "sim/rivals/racecraft.hpp"

#include <algorithm>
#include <cmath>

#include "sim/driver/line_follower.hpp"
#include "sim/rivals/duel.hpp"
#include "sim/rivals/following.hpp"
#include "sim/rivals/overtaking.hpp"

namespace ortholap::sim {
namespace {

constexpr double kSidestepM = 1.1;  // the aim leads the car by at most this, which sets how fast it moves across
constexpr double kLeastBrakingShare = 0.25;  // even at the limit: running wide is better than running into a car
constexpr double kCoverShare = 0.4;          // of the way from the middle of the road to its inside edge
constexpr double kWideM = 3.0;
constexpr double kGatheringUpShare = 0.8;  // of the corner's speed, after a mistake

// Braking for traffic takes only the grip that the corner leaves, or the car would run wide into someone else.
Command held_to(SpeedGoal goal, Command command, const Seat& seat, const Car& car) {
  const double steering = static_cast<double>(command.steer) / kFullSteer;
  const Command held = Cockpit(seat.in_lane(), car.body, car.place).controls_for(goal, steering);
  const Forces forces(seat.spec, seat.air_kgpm3);
  const double speed2 = seat.self.speed_mps * seat.self.speed_mps;
  const double cornering_mps2 = speed2 * std::abs(seat.lane_point(seat.self).curvature_per_m);
  const Footing footing =
      make_footing(seat.handling.grip, relief_at(seat.track.station(car.place.station), 1.0), steering);
  const double spare = forces.share_left(cornering_mps2 / forces.grip(speed2, footing).cornering_mps2);
  command.throttle = std::min(command.throttle, held.throttle);
  command.brake = std::max(command.brake, std::min(held.brake, to_pedal(std::max(spare, kLeastBrakingShare))));
  return command;
}

// Before a corner both lanes run near the outside, so covering the inside takes more than a change of lane.
double chosen_shift_m(const Seat& seat, const Tactics& tactics) {
  const Outlook& outlook = seat.outlook();
  if (seat.lane == Lane::line) return tactics.runs_wide ? -kWideM * outlook.inside : 0.0;
  if (seat.lane != tactics.preferred || outlook.to_corner_s == 0.0) return 0.0;
  const PlanPoint& point = seat.lane_point(seat.self);
  const double cover_m = kCoverShare * (outlook.inside > 0.0 ? point.span.left_m : point.span.right_m);
  return outlook.inside * std::max(outlook.inside * (cover_m - point.offset_m), 0.0);
}

}  // namespace

Command race_from(Seat& seat, const Car& car, const Tactics& tactics) {
  choose_lane(seat, lane_to_be_lapped_in(seat).value_or(tactics.preferred));
  const double wanted_m = clear_shift_m(seat, chosen_shift_m(seat, tactics));
  const double own_m = seat.beside_lane_m(seat.self);
  Intent intent = pace_in_traffic(seat);
  intent.shift_m = std::clamp(seat.within_room_m(wanted_m, seat.self), own_m - kSidestepM, own_m + kSidestepM);
  if (tactics.runs_wide) intent.corner_share *= kGatheringUpShare;
  Command command = follow_line(seat.in_lane(), car.body, car.place, intent);
  if (tactics.brakes_late) command.brake = 0;
  const std::optional<SpeedGoal> limit = speed_behind(seat, wanted_m);
  return limit ? held_to(*limit, command, seat, car) : command;
}

}  // namespace ortholap::sim
