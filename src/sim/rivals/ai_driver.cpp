#include "sim/rivals/ai_driver.hpp"

#include <algorithm>

#include "sim/driver/line_follower.hpp"
#include "sim/race/pits.hpp"
#include "sim/rivals/difficulty.hpp"
#include "sim/rivals/gate_seeker.hpp"
#include "sim/rivals/racecraft.hpp"

namespace ortholap::sim {
namespace {

constexpr double kCoolDownPace = 0.6;  // after the flag

constexpr double kCheckpointM = 3.0;  // a car that gets no further than this in kStuckTicks returns to the track
constexpr int kStuckTicks = 3 * kTicksPerSecond;
constexpr double kUnderWayMps = 6.0;  // faster than a three-point turn

Command drive_without_road(const DriveContext& context, const Car& car) {
  const std::vector<track::Gate>& gates = context.track.gates();
  if (gates.empty()) return follow_line(context, car.body, car.place);
  return car.done() ? Command{.brake = kFullPedal} : head_for_gate(gates[car.timing.next_gate], car.body);
}

// It revs against the brake.
Command wait_for_lights(const World& world) {
  return world.tick < world.start_tick && world.lights > 2 ? Command{.throttle = kFullPedal, .brake = kFullPedal}
                                                           : Command{};
}

}  // namespace

AiDriver::AiDriver(const Setup& setup, int car) : AiDriver(setup, car, character_of(setup, car)) {}

AiDriver::AiDriver(const Setup& setup, int car, const Character& character)
    : car_(car),
      autopilot_(setup.entrants[car].driver == Driver::human),
      pace_(autopilot_ ? 1.0 : 1.0 / lap_time_share(setup.difficulty, character)),
      attack_(character.attack),
      temperament_(character, Random(setup.seed).next() + car) {}

Command AiDriver::drive(const World& world, const Lanes* lanes, const Traffic& traffic) {
  const Car& car = world.cars[car_];
  const CarContext context = world.context(car_);
  if (!world.track().has_road()) return drive_without_road(context, car);
  if (!world.cruises(car_)) {
    if (is_stuck(car, world.track())) return {.buttons = Command::recover};
    if (world.start_tick > 0 && world.tick < world.start_tick + temperament_.reaction_ticks())
      return wait_for_lights(world);
  }
  if (is_behind_pit_wall(car, world.track())) return follow_pit_lane(car, context);
  const double pace = autopilot_ ? pace_ : pace_ * temperament_.form(world.tick);
  if (lanes == nullptr) return follow_line(context, car.body, car.place, {.pace = pace});
  if (car.done()) {
    return follow_line(context.along((*lanes)[Lane::right]), car.body, car.place, {.pace = kCoolDownPace});
  }
  Seat seat(context, *lanes, traffic, car_, lane_, pace);
  const Command command = race_from(seat, car, temperament_.tactics(seat, car));
  lane_ = seat.lane;
  return command;
}

bool AiDriver::is_stuck(const Car& car, const track::Track& track) {
  const double progress_m = car.progress_m - behind_start_m(track, car.body.pose.position, car.place);
  const bool under_way = !car.off_track && car.body.speed_mps() > kUnderWayMps;
  const bool excused = car.phase != Phase::racing || car.phase_ticks <= 1 || car.done();
  if (excused || under_way || progress_m > checkpoint_m_ + kCheckpointM) {
    checkpoint_m_ = progress_m;
    ticks_since_checkpoint_ = 0;
  }
  return ++ticks_since_checkpoint_ > kStuckTicks;
}

void hash_fields(Hasher& hash, const AiDriver& whole) {
  const auto& [car, autopilot, pace, attack, temperament, lane, checkpoint, ticks_since_checkpoint] = whole;
  hash(car, autopilot, pace, attack, temperament, lane, checkpoint, ticks_since_checkpoint);
}

}  // namespace ortholap::sim
