#include "sim/driver/line_follower.hpp"

#include <algorithm>
#include <cmath>

#include "sim/car/engine.hpp"
#include "sim/driver/cockpit.hpp"

namespace ortholap::sim {
namespace {

constexpr double kCeilingShare = 0.995;    // leaves a little grip in each corner for corrections
constexpr double kFlatOutShare = 1.01;     // of the plan's speed: on a straight, only the engine holds the car back
constexpr double kOvertakingShare = 1.04;  // the same, with the power of overtake mode
constexpr double kPaceLostPerM = 0.012;    // beside the line, where corners are tighter
constexpr double kOnLineM = 0.3;

constexpr double kTurningRoundMps = 5.0;
constexpr double kRejoiningMps = 20.0;
constexpr double kFarOffRoadM = 1.5;  // all four wheels
constexpr double kAlignedCosine = 0.9;
constexpr double kWallNearM = 0.6;
constexpr double kGridM = track::kGridSlots * track::kGridSlotGapM;
constexpr double kLocksPerRad = 3.0;

// How far that end of the car is from the wall that it points at; `end` is 1 for the nose and -1 for the tail.
double wall_gap_m(const track::Station& station, const CarSpec& car, double offset_m, double across, double end) {
  const double towards = across * end;
  const double wall_m = station.side(towards).wall_m;
  const double reach_m = 0.5 * (car.length_m * std::abs(across) + car.width_m * std::sqrt(1.0 - across * across));
  return wall_m > 0.0 ? wall_m - reach_m - (towards < 0.0 ? -offset_m : offset_m) : 1e9;
}

// A three-point turn, for a car that faces a wall. The gear tells which leg it is on.
bool must_back_up(const track::Station& station, const CarSpec& car, const Body& body, double offset_m) {
  const double across = std::clamp(cross(station.forward, body.pose.forward), -1.0, 1.0);
  const double along = dot(station.forward, body.pose.forward);
  if (along > kAlignedCosine || wall_gap_m(station, car, offset_m, across, -1.0) < kWallNearM) {
    return false;
  }
  const double nose_gap_m = wall_gap_m(station, car, offset_m, across, 1.0);
  if (body.gear == kReverseGear) {
    return nose_gap_m < 2.0 * kWallNearM + car.min_turn_radius_m * (1.0 - along);
  }
  return nose_gap_m < kWallNearM && body.speed_mps() < 2.0 * kTurningRoundMps;
}

// Full lock, the shorter way round. A car that faces straight back swings its nose towards the middle of the road.
double turning_round(const Cockpit& cockpit, const track::Place& place) {
  const double lean = cockpit.heading().x < 0.0 ? std::clamp(0.1 * place.offset_m, -0.3, 0.3) : 0.0;
  return cockpit.heading().y > lean ? -1.0 : 1.0;
}

// A stage's plan starts from rest where the road does, but a grid reaches back from there, and arrives at speed.
SpeedGoal planned_speed(const DriveContext& context, const Cockpit& cockpit, const track::Place& place) {
  const SpeedGoal planned = cockpit.planned_speed();
  if (context.track.closed() || place.s_m > kGridM) return planned;
  const double launched_mps = context.planned_mps(context.track.index_at(kGridM));
  return launched_mps > planned.speed_mps ? SpeedGoal{launched_mps} : planned;
}

SpeedGoal speed_goal(const Cockpit& cockpit, SpeedGoal planned, const Intent& intent, bool overtake) {
  const double beside_m = std::clamp(std::abs(cockpit.beside_line_m()) - kOnLineM, 0.0, 10.0);
  const SpeedGoal ceiling = cockpit.ceiling().scaled(intent.corner_share * (kCeilingShare - kPaceLostPerM * beside_m));
  const double flat_out = intent.straight_share * (overtake ? kOvertakingShare : kFlatOutShare);
  SpeedGoal goal = slower(ceiling, planned.scaled(flat_out)).scaled(std::min(intent.pace, 1.0));
  if (cockpit.off_road_m() > kFarOffRoadM) {
    goal = slower(goal.scaled(0.6), {kRejoiningMps});
  }
  if (cockpit.heading().x < kAlignedCosine) {
    goal = slower(goal, {kTurningRoundMps + kRejoiningMps * std::max(cockpit.heading().x - 0.5, 0.0)});
  }
  return goal;
}

bool is_past_the_end(const track::Track& track, const Body& body, const track::Place& place) {
  const track::Station& last = track.stations().back();
  return !track.closed() && &track.stations()[place.station] == &last &&
         dot(body.pose.position - last.position, last.forward) > 0.0;
}

}  // namespace

double behind_start_m(const track::Track& track, geo::Vec2 position, const track::Place& place) {
  if (track.closed() || place.station > 0 || !track.has_road()) return 0.0;
  return std::max(dot(track.station(0).position - position, track.station(0).forward), 0.0);
}

Command follow_line(const DriveContext& context, const Body& body, const track::Place& place, const Intent& intent) {
  const track::Track& track = context.track;
  if (!track.has_road()) {
    return {.throttle = to_pedal(intent.pace)};
  }
  if (is_past_the_end(track, body, place)) {
    return {.brake = kFullPedal};
  }
  const Cockpit cockpit(context, body, place);
  if (behind_start_m(track, body.pose.position, place) > 0.0 &&
      dot(body.pose.forward, track.station(0).forward) > kAlignedCosine) {
    const SpeedGoal goal = slower({cockpit.ceiling().speed_mps}, planned_speed(context, cockpit, place));
    return cockpit.controls_for(goal.scaled(intent.pace),
                                kLocksPerRad * cross(body.pose.forward, track.station(0).forward));
  }
  if (must_back_up(track.stations()[place.station], context.spec, body, place.offset_m)) {
    return {.steer = to_steer(-turning_round(cockpit, place)), .buttons = Command::reverse};
  }
  const PlanPoint& point = cockpit.point();
  const double shift_m =
      std::clamp(intent.shift_m, point.span.right_m - point.offset_m, point.span.left_m - point.offset_m);
  const double steering = cockpit.heading().x < 0.0 ? turning_round(cockpit, place) : cockpit.steering_for(shift_m);
  return cockpit.controls_for(
      speed_goal(cockpit, planned_speed(context, cockpit, place), intent, body.battery.overtake), steering);
}

}  // namespace ortholap::sim
