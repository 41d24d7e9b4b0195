// Braking help takes away throttle and adds brake, and never the reverse. It slows for corners and for a car in the
// way, so a pass takes pulling out.

#include "sim/driver/assists.hpp"

#include <algorithm>
#include <cmath>

#include "geo/units.hpp"
#include "sim/driver/closing.hpp"
#include "sim/driver/cockpit.hpp"
#include "sim/driver/steering_help.hpp"

namespace ortholap::sim {
namespace {

constexpr double kHelpedCeilingShare = 0.93;  // leaves grip for a late or rough turn
constexpr double kHelpedPaceLostPerM = 0.02;  // beside the line
constexpr double kLeastHelpedMps = 8.0;

constexpr double kKeptGapM = 1.0;  // behind a car, and as far again as the player goes in kKeptGapS
constexpr double kKeptGapS = 0.05;
constexpr double kGapClosingPerS = 1.5;      // closing speed for each metre to spare
constexpr double kMostDropBackMps = 2.0;     // a car that cuts in causes a lift, not a stop
constexpr double kCountedOnGripShare = 0.5;  // of the grip without downforce: there even in a corner

// The help fades out where the player must be doing something else: parking, turning round or leaving the road.
constexpr double kFullHelpMps = 8.0;
constexpr double kNoHelpCosine = 0.6;
constexpr double kFullHelpCosine = 0.8;
constexpr double kFullHelpOffRoadM = 3.0;
constexpr double kNoHelpOffRoadM = 8.0;

double help_share(const Cockpit& cockpit) {
  return geo::ramp(cockpit.speed_mps(), 0.5 * kFullHelpMps, kFullHelpMps) *
         geo::ramp(cockpit.heading().x, kNoHelpCosine, kFullHelpCosine) *
         geo::ramp(cockpit.off_road_m(), kNoHelpOffRoadM, kFullHelpOffRoadM);
}

Command no_faster_than(Command most, Command command) {
  command.throttle = std::min(command.throttle, most.throttle);
  command.brake = std::max(command.brake, most.brake);
  return command;
}

// Also slows a car that is running out of road.
Command pedals_for_road(const Cockpit& cockpit, SafeSteering safe) {
  const double share = kHelpedCeilingShare - kHelpedPaceLostPerM * std::min(std::abs(cockpit.beside_line_m()), 8.0);
  return cockpit.controls_for(cockpit.ceiling().scaled(share), safe.nearest_to(0.0));
}

Command pedals_behind(CarAhead ahead, const Cockpit& cockpit, const DriveContext& context) {
  const double spare_m = ahead.gap_m - kKeptGapM - kKeptGapS * cockpit.speed_mps();
  const double braking_mps2 =
      kCountedOnGripShare * context.handling.grip * context.spec.tyres.friction * geo::kGravityMps2;
  const double goal_mps =
      ahead.speed_mps + closing_speed_mps({kGapClosingPerS, kMostDropBackMps, braking_mps2}, spare_m);
  Command most = cockpit.controls_for({goal_mps}, 0.0);
  // It is the same car, so the same pedal slows it as much, and sooner than the gap would tell.
  if (cockpit.speed_mps() > goal_mps) most.brake = to_pedal(most.brake / double{kFullPedal} + ahead.brake);
  if (most.brake > 0) most.throttle = 0;
  return most;
}

}  // namespace

Command assisted(Command command, Assists assists, const DriveContext& context, const Body& body,
                 const track::Place& place, std::optional<CarAhead> ahead) {
  const bool on_keys = (command.buttons & Command::on_keys) != 0;
  if (assists < (on_keys ? Assists::line : Assists::braking) || !context.track.has_road() ||
      (command.buttons & Command::reverse) != 0) {
    return command;
  }
  const Cockpit cockpit(context, body, place);
  const double help = help_share(cockpit);
  if (help == 0.0) {
    return command;
  }
  const SafeSteering safe = safe_steering(cockpit);
  if (assists == Assists::full || on_keys) {
    const double input = command.steer / double{kFullSteer};
    const double steering = assists == Assists::full ? helped_steering(cockpit, safe, input)
                                                     : steadied_steering(context, cockpit, place.station, safe, input);
    command.steer = to_steer(geo::mix(input, steering, help));
  }
  if (assists < Assists::braking || cockpit.speed_mps() <= kLeastHelpedMps) {
    return command;
  }
  command = no_faster_than(pedals_for_road(cockpit, safe), command);
  return ahead ? no_faster_than(pedals_behind(*ahead, cockpit, context), command) : command;
}

double braking_need(const DriveContext& context, int station, double ahead_m, double speed_mps) {
  const double goal_mps = context.ceiling_mps(station);
  if (speed_mps <= goal_mps) {
    return 0.0;
  }
  // Within a car's length the distance says nothing, and the need is that of the speed alone.
  const double room_m = std::max(ahead_m, context.spec.length_m);
  const track::Station& there = context.track.station(station);
  const double slope = (there.height_m - context.track.station_at(there.s_m - room_m).height_m) / room_m;
  return braking_distance_m(context.spec, speed_mps, goal_mps, slope) / (context.handling.grip * room_m);
}

}  // namespace ortholap::sim
