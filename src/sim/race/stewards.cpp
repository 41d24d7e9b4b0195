#include "sim/race/stewards.hpp"

#include <cmath>

#include "sim/race/car_step.hpp"
#include "sim/race/start.hpp"

namespace ortholap::sim {
namespace {

constexpr int kJumpStartS = 5;
constexpr int kCollisionS = 5;
constexpr int kRecklessCollisionS = 10;
constexpr double kRecklessMps = 2.0 * kHardHitMps;
constexpr int kIncidentTicks = 3 * kTicksPerSecond;   // one mistake is punished once, and its victims not at all
constexpr int kShoveTicks = 3 * kTicksPerSecond / 2;  // from a push to the wall
constexpr double kNoseToTailCosine = 0.5;             // of the angle between the push and the road
constexpr double kSwervingMps = 3.0;                  // across the road: more than a change of lane
constexpr double kClearlyMoreMps = 2.0;               // with less between two cars' moves, it is a racing incident
constexpr double kBrakeTestPedal = 0.5;
constexpr double kRollingOnMps = 10.0;
constexpr int kLaunchThrottle = kFullPedal / 4;  // a finger that rests on a trigger is no start

void penalise(Car& car, const Penalty& penalty, const Reporter& report) {
  car.penalties.push_back(penalty);
  report(Event::Kind::penalised, static_cast<int>(penalty.foul), penalty.seconds * std::int64_t{1000});
  report.events.back().other = penalty.other;
}

// Hard on the brakes where nobody brakes.
bool is_brake_testing(const Sighting& car, const Plan& plan) {
  const PlanPoint& point = plan.points[car.place.station];
  const double speed_mps = geo::length(car.velocity_mps);
  return car.brake > kBrakeTestPedal && speed_mps > kRollingOnMps && 2.0 * point.speed_mps < point.ceiling_mps;
}

// Nose to tail, the car behind is to blame, unless the other gave it no chance. Side by side, it is the one that moved
// across. `away` is the way that `own` is pushed.
bool is_to_blame(const Sighting& own, const Sighting& other, geo::Vec2 away, const Plan& plan) {
  const geo::Vec2 along = plan.points[own.place.station].forward;
  const bool backwards = geo::dot(own.velocity_mps, along) < -kSwervingMps;
  const bool other_backwards = geo::dot(other.velocity_mps, along) < -kSwervingMps;
  if (backwards || other_backwards) return backwards;

  const geo::Vec2 across = geo::left_of(along) * std::copysign(1.0, geo::cross(along, -away));
  if (std::abs(geo::dot(away, along)) < kNoseToTailCosine) {
    return geo::dot(own.velocity_mps, across) > -geo::dot(other.velocity_mps, across) + kClearlyMoreMps;
  }
  const bool cut_across =
      std::abs(geo::cross(along, other.velocity_mps)) > std::abs(geo::cross(along, own.velocity_mps)) + kSwervingMps;
  return geo::dot(away, along) < 0.0 && !cut_across && !is_brake_testing(other, plan);
}

}  // namespace

void judge_hit(Car& car, const Collision& hit, const CarContext& context, Sightings cars, const Reporter& report) {
  if (!context.in_race || hit.with != Collision::With::car) return;
  Battle& battle = car.battle;
  const bool answers_for_it = battle.contact_ticks == 0 && !car.done() && !context.cruises() &&
                              is_to_blame(cars[hit.car], cars[hit.other], hit.normal, context.plan);
  if (hit.closing_mps > kHardHitMps) {
    battle.contact_ticks = kIncidentTicks;
    const int seconds = hit.closing_mps > kRecklessMps ? kRecklessCollisionS : kCollisionS;
    if (answers_for_it) penalise(car, {Foul::collision, seconds, hit.other, context.tick}, report);
  } else if (answers_for_it) {
    battle.shoved_car = hit.other;
    battle.shove_ticks = kShoveTicks;
  }
}

void follow_up_incidents(Car& car, const CarContext& context, Sightings cars, const Reporter& report) {
  Battle& battle = car.battle;
  if (battle.contact_ticks > 0) {
    --battle.contact_ticks;
    battle.shove_ticks = 0;
  }
  if (battle.shove_ticks == 0) return;
  --battle.shove_ticks;
  if (!cars[battle.shoved_car].crashed || car.done()) return;
  battle.contact_ticks = kIncidentTicks;
  penalise(car, {Foul::collision, kCollisionS, battle.shoved_car, context.tick}, report);
}

bool may_jump_start(const Entrant& entrant) { return entrant.assists < Assists::braking; }

bool jumps_start(Command command, const CarContext& context) {
  const bool held = command.brake > 0 || (command.buttons & Command::reverse) != 0;
  return may_jump_start(context.entrant) && context.tick >= kStartLights * kTicksPerLight && !held &&
         command.throttle > kLaunchThrottle;
}

void penalise_jump_start(Car& car, const CarContext& context, const Reporter& report) {
  penalise(car, {.foul = Foul::jump_start, .seconds = kJumpStartS, .tick = context.tick}, report);
}

}  // namespace ortholap::sim
