#include "sim/rivals/ai_driver.hpp"

#include <algorithm>

#include "sim/driver/line_follower.hpp"
#include "sim/race/pits.hpp"
#include "sim/rivals/difficulty.hpp"
#include "sim/rivals/gate_seeker.hpp"
#include "sim/rivals/racecraft.hpp"

namespace ortholap::sim {
namespace {

constexpr double kQualifyingLuck =
    0.3;                               // how much of a made-up pace is chance and not grid order, so that places change
constexpr double kFormSpread = 0.012;  // about a second a lap, drawn afresh each kFormTicks
constexpr int kFormTicks = 12 * kTicksPerSecond;

constexpr int kQuickestReactionTicks = 22;  // 0.18 s
constexpr int kReactionSpreadTicks = 18;
constexpr double kCoolDownPace = 0.6;  // after the flag

constexpr double kCheckpointM = 3.0;  // a car that gets no further than this in kStuckTicks returns to the track
constexpr int kStuckTicks = 3 * kTicksPerSecond;
constexpr double kUnderWayMps = 6.0;  // faster than a three-point turn

Command drive_without_road(const DriveContext& context, const Car& car) {
  const std::vector<track::Gate>& gates = context.track.gates();
  if (gates.empty()) return follow_line(context, car.body, car.place);
  return car.done() ? Command{.brake = kFullPedal} : head_for_gate(gates[car.timing.next_gate], car.body);
}

// 0 for the first AI driver on the grid, and 1 for the last.
double grid_share(const std::vector<Entrant>& entrants, int car) {
  int ahead = 0;
  int count = 0;
  for (const Entrant& other : entrants) {
    if (other.driver != Driver::ai) continue;
    ++count;
    if (other.grid_slot < entrants[car].grid_slot) ++ahead;
  }
  return static_cast<double>(ahead) / std::max(count - 1, 1);
}

}  // namespace

AiDriver::AiDriver(const Setup& setup, int car)
    : car_(car), autopilot_(setup.entrants[car].driver == Driver::human), random_(Random(setup.seed).next() + car) {
  reaction_ticks_ = kQuickestReactionTicks + random_.below(kReactionSpreadTicks);
  if (autopilot_) return;
  const double behind = geo::mix(grid_share(setup.entrants, car), random_.between(0.0, 1.0), kQualifyingLuck);
  pace_ =
      1.0 / lap_time_share(setup.difficulty, setup.entrants[car].character.value_or(Character{.pace = 1.0 - behind}));
}

Command AiDriver::drive(const World& world, const Lanes* lanes, const Traffic& traffic) {
  const Car& car = world.cars[car_];
  const CarContext context = world.context(car_);
  if (!world.track().has_road()) return drive_without_road(context, car);
  if (!world.cruises(car_)) {
    if (is_stuck(car)) return {.buttons = Command::recover};
    if (world.start_tick > 0 && world.tick < world.start_tick + reaction_ticks_) {
      return world.tick < world.start_tick && world.lights > 2 ? Command{.throttle = kFullPedal} : Command{};
    }
  }
  if (is_behind_pit_wall(car, world.track())) return follow_pit_lane(car, context);
  if (lanes == nullptr) return follow_line(context, car.body, car.place);
  if (car.done()) {
    return follow_line({context.track, context.spec, context.air_kgpm3, (*lanes)[Lane::right]}, car.body, car.place,
                       {.pace = kCoolDownPace});
  }
  Seat seat(context, *lanes, traffic, car_, lane_, present_pace(world));
  const Command command = race_from(seat, car);
  lane_ = seat.lane;
  return command;
}

// Behind the start of a stage a car moves without progress, so a car at speed on the track is never stuck.
bool AiDriver::is_stuck(const Car& car) {
  const bool under_way = !car.off_track && car.body.speed_mps() > kUnderWayMps;
  const bool excused = car.phase != Phase::racing || car.phase_ticks == 0 || car.done();
  if (excused || under_way || car.progress_m > checkpoint_m_ + kCheckpointM) {
    checkpoint_m_ = car.progress_m;
    ticks_since_checkpoint_ = 0;
  }
  return ++ticks_since_checkpoint_ > kStuckTicks;
}

double AiDriver::present_pace(const World& world) {
  if (autopilot_) return pace_;
  const auto ticks_in = static_cast<int>(world.tick % kFormTicks);
  if (ticks_in == 0) {
    form_ = next_form_;
    next_form_ = 1.0 - random_.between(0.0, kFormSpread);
  }
  return pace_ * geo::mix(form_, next_form_, static_cast<double>(ticks_in) / kFormTicks);
}

void hash_fields(Hasher& hash, const AiDriver& whole) {
  const auto& [car, autopilot, random, pace, form, next_form, reaction_ticks, lane, checkpoint,
               ticks_since_checkpoint] = whole;
  hash(car, autopilot, random.state(), pace, form, next_form, reaction_ticks, lane, checkpoint, ticks_since_checkpoint);
}

}  // namespace ortholap::sim
