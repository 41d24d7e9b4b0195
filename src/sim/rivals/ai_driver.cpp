#include "sim/rivals/ai_driver.hpp"

#include <algorithm>
#include <cmath>

#include "sim/driver/cockpit.hpp"
#include "sim/rivals/racecraft.hpp"

namespace ortholap::sim {
namespace {

// Lap times, as shares of the ideal lap.
constexpr double kEasiestLeaderShare = 1.225;  // with the spread and the form, the field averages 125%
constexpr double kFieldSpread = 0.03;          // from the quickest rival to the slowest, as on a real grid
constexpr double kQualifyingLuck = 0.3;        // how much of that is chance and not grid order, so that places change
constexpr double kFormSpread = 0.012;
constexpr int kFormTicks = 12 * kTicksPerSecond;

constexpr int kQuickestReactionTicks = 22;  // 0.18 s
constexpr int kReactionSpreadTicks = 18;
constexpr double kCoolDownPace = 0.6;

constexpr double kCheckpointM = 3.0;  // a car that gets no further than this in kStuckTicks returns to the track
constexpr int kStuckTicks = 3 * kTicksPerSecond;

// With no road the only guide is the next timing line. The aim lies before it, so as to meet it squarely.
Command head_for_gate(const track::Gate& gate, const Body& body) {
  constexpr double kRunInM = 30.0;
  constexpr double kStraightMps = 30.0;
  constexpr double kTurningMps = 7.0;
  const geo::Vec2 through = geo::unit(geo::left_of(gate.right - gate.left));
  const geo::Vec2 middle = geo::mix(gate.left, gate.right, 0.5);
  const geo::Vec2 from_gate = body.pose.position - middle;
  const double aside_m = geo::cross(through, from_gate);
  const geo::Vec2 aim = geo::dot(through, from_gate) > 0.0
                            ? middle + (geo::left_of(through) * std::copysign(1.0, aside_m) - through) * kRunInM
                            : middle + through * (2.0 - std::min(std::abs(aside_m), kRunInM));
  const geo::Vec2 way = geo::unit(aim - body.pose.position);
  const double across = geo::cross(body.pose.forward, way);
  const double along = geo::dot(body.pose.forward, way);
  const double wanted_mps =
      along > 0.95 ? std::min(kStraightMps, kTurningMps + geo::length(from_gate) / 4.0) : kTurningMps;
  return {.steer = to_steer(along > 0.0 ? 3.0 * across : std::copysign(1.0, across)),
          .throttle = to_pedal(wanted_mps - body.speed_mps()),
          .brake = to_pedal((body.speed_mps() - wanted_mps - 1.0) / 4.0)};
}

// Braking for traffic takes only the grip that the corner leaves, or the car would run wide into someone else.
Command held_to(SpeedGoal goal, Command command, const track::Track& track, const Plan& lane, const Car& car) {
  constexpr double kLeastBrakingShare = 0.25;
  const double steering = static_cast<double>(command.steer) / kFullSteer;
  const Command held = Cockpit(track, lane, car.body, car.place).controls_for(goal, steering);
  const double spare = Forces(lane.car, lane.air_density_kgpm3).share_left(std::abs(steering));
  command.throttle = std::min(command.throttle, held.throttle);
  command.brake = std::max(command.brake, std::min(held.brake, to_pedal(std::max(spare, kLeastBrakingShare))));
  return command;
}

Command drive_without_road(const World& world, const Car& car) {
  const std::vector<track::Gate>& gates = world.track().gates();
  if (gates.empty()) return follow_line(world.track(), *world.plan, car.body, car.place);
  return car.done() ? Command{.brake = kFullPedal} : head_for_gate(gates[car.timing.next_gate], car.body);
}

}  // namespace

AiDriver::AiDriver(const Setup& setup, int car) : car_(car), random_(Random(setup.seed).next() + car) {
  reaction_ticks_ = kQuickestReactionTicks + random_.below(kReactionSpreadTicks);
  if (car == kPlayer) return;
  const double grid_share = (car - 1.0) / std::max(setup.rivals - 1, 1);
  const double behind = geo::mix(grid_share, random_.between(0.0, 1.0), kQualifyingLuck);
  pace_ = 1.0 / (geo::mix(kEasiestLeaderShare, 1.0, setup.difficulty / 100.0) * (1.0 + kFieldSpread * behind));
}

Command AiDriver::drive(const World& world, const Lanes* lanes, const Traffic& traffic) {
  const Car& car = world.cars[car_];
  if (!world.track().has_road()) return drive_without_road(world, car);
  if (!world.cruises(car_)) {
    if (is_stuck(car)) return {.buttons = Command::recover};
    if (world.start_tick > 0 && world.tick < world.start_tick + reaction_ticks_) {
      return world.tick < world.start_tick && world.lights > 2 ? Command{.throttle = kFullPedal} : Command{};
    }
  }
  if (lanes == nullptr) return follow_line(world.track(), *world.plan, car.body, car.place);
  if (car.done())
    return follow_line(world.track(), (*lanes)[Lane::right], car.body, car.place, {.pace = kCoolDownPace});
  const Tactics tactics = choose_tactics(world.track(), *lanes, traffic, car_, lane_, present_pace(world));
  lane_ = tactics.lane;
  const Command command = follow_line(world.track(), (*lanes)[lane_], car.body, car.place, tactics.intent);
  return tactics.behind ? held_to(*tactics.behind, command, world.track(), (*lanes)[lane_], car) : command;
}

// Behind the start of a stage a car moves without progress, so a car at speed on the track is never stuck.
bool AiDriver::is_stuck(const Car& car) {
  const bool under_way = !car.off_track && car.body.speed_mps() > 2.0 * kCheckpointM;
  const bool excused = car.phase != Phase::racing || car.phase_ticks == 0 || car.done();
  if (excused || under_way || car.progress_m > checkpoint_m_ + kCheckpointM) {
    checkpoint_m_ = car.progress_m;
    ticks_since_checkpoint_ = 0;
  }
  return ++ticks_since_checkpoint_ > kStuckTicks;
}

double AiDriver::present_pace(const World& world) {
  if (car_ == kPlayer) return pace_;
  const auto ticks_in = static_cast<int>(world.tick % kFormTicks);
  if (ticks_in == 0) {
    form_ = next_form_;
    next_form_ = 1.0 - random_.between(0.0, kFormSpread);
  }
  return pace_ * geo::mix(form_, next_form_, static_cast<double>(ticks_in) / kFormTicks);
}

}  // namespace ortholap::sim
