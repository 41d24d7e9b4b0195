#include "sim/rivals/gate_seeker.hpp"

#include <algorithm>
#include <cmath>

#include "sim/driver/cockpit.hpp"

namespace ortholap::sim {
namespace {

constexpr double kRunInM = 30.0;       // room to turn square to a line
constexpr double kThroughM = 2.0;      // the aim ends beyond the line, or the car would circle it
constexpr double kStraightMps = 30.0;  // slow enough for every kind of car
constexpr double kTurningMps = 7.0;
constexpr double kSlowingS = 4.0;  // it is down to that speed at the line, from this long before
constexpr double kAimedCosine = 0.95;
constexpr double kLocksPerRad = 3.0;

// From beyond the line, the way back leads round its end.
geo::Vec2 aim_for(const track::Gate& gate, geo::Vec2 position) {
  const geo::Vec2 through = geo::unit(geo::left_of(gate.right - gate.left));
  const geo::Vec2 middle = geo::mix(gate.left, gate.right, 0.5);
  const double aside_m = geo::cross(through, position - middle);
  return geo::dot(through, position - middle) > 0.0
             ? middle + (geo::left_of(through) * std::copysign(1.0, aside_m) - through) * kRunInM
             : middle + through * (kThroughM - std::min(std::abs(aside_m), kRunInM));
}

}  // namespace

Command head_for_gate(const track::Gate& gate, const Body& body) {
  const geo::Vec2 to_aim = aim_for(gate, body.pose.position) - body.pose.position;
  const double across = geo::cross(body.pose.forward, geo::unit(to_aim));
  const double along = geo::dot(body.pose.forward, geo::unit(to_aim));
  const double wanted_mps =
      along > kAimedCosine ? std::min(kStraightMps, kTurningMps + geo::length(to_aim) / kSlowingS) : kTurningMps;
  const double missing_mps = wanted_mps - body.speed_mps();
  return {.steer = to_steer(along > 0.0 ? kLocksPerRad * across : std::copysign(1.0, across)),
          .throttle = to_pedal(missing_mps),
          .brake = to_pedal(-missing_mps / kTurningMps)};
}

}  // namespace ortholap::sim
