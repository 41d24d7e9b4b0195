#include <algorithm>
#include <array>
#include <stdexcept>

#include "sim/race/car_step.hpp"
#include "sim/race/contacts.hpp"
#include "sim/race/cuts.hpp"
#include "sim/race/lap_timer.hpp"
#include "sim/race/markers.hpp"
#include "sim/race/start.hpp"
#include "sim/race/world.hpp"
#include "sim/upkeep/weather.hpp"

namespace ortholap::sim {
namespace {

constexpr double kFrontMarkSpacingM = 10.0;         // gaps interpolate between marks, to within a few ms
constexpr int kGiveUpTicks = 30 * kTicksPerSecond;  // without getting any further, once the winner has finished

Sighting sighting_of(const Car& car, const CarSpec& spec) {
  const bool crashed = car.phase == Phase::spinning || car.phase == Phase::thrown;
  return {.spec = &spec,
          .pose = car.body.pose,
          .velocity_mps = car.body.velocity_mps,
          .place = car.place,
          .brake = car.body.brake,
          .level = car.level,
          .solid = car.solid,
          .in_play = !crashed && !car.done(),
          .crashed = crashed,
          .in_pit_lane = car.pit_place.has_value(),
          .progress_m = car.progress_m};
}

void step_lights(World& world, std::vector<Event>& events) {
  if (world.start_tick == 0 || world.tick > world.start_tick) return;
  if (world.tick == world.start_tick) {
    world.lights = 0;
    events.push_back({.kind = Event::Kind::lights_out});
  } else if (world.lights < kStartLights && world.tick == (world.lights + 1) * kTicksPerLight) {
    events.push_back({.kind = Event::Kind::light_on, .number = ++world.lights});
  }
}

void start_timers(World& world, std::vector<Event>& events) {
  if (world.tick != world.start_tick) return;
  for (int index = 0; index < static_cast<int>(world.cars.size()); ++index) {
    Car& car = world.cars[index];
    if (!starts_on_the_clock(car, world.context(index), world.setup.start)) continue;
    start_from_rest(car.timing, world.track(), world.tick, {events, index, car.body.pose.position});
  }
}

void step_markers(World& world, std::vector<Event>& events) {
  const std::size_t known = events.size();
  for (Marker& marker : world.markers) {
    if (marker.rest_ticks > 0 || !world.collisions.empty()) marker = step_marker(marker, world.collisions, events);
  }
  for (const Event& event : std::span(events).subspan(known)) {
    if (event.kind != Event::Kind::remove_me) continue;
    std::erase_if(world.markers, [&](const Marker& marker) { return marker.id == event.number; });
  }
}

void step_timers(World& world, Sightings before, std::vector<Event>& events) {
  if (world.tick < world.start_tick) return;
  for (int index = 0; index < static_cast<int>(world.cars.size()); ++index) {
    Car& car = world.cars[index];
    if (car.done()) continue;
    const bool last_lap = static_cast<int>(car.timing.laps.size()) + 1 == world.total_laps();
    const Movement movement{world.tick,
                            before[index].pose.position,
                            car.body.pose.position,
                            car.progress_m,
                            car.offence,
                            last_lap,
                            car.owed_s + cut_gain_s(car, world.context(index))};
    step_timer(car.timing, world.track(), movement, {events, index, movement.to});
  }
}

// Every car drives the full distance. It is placed by its time, so one with a penalty may yet lose places.
void wave_flag(World& world, std::vector<Event>& events) {
  if (world.total_laps() == 0) return;
  const std::size_t known = events.size();
  for (int index = 0; index < static_cast<int>(world.cars.size()); ++index) {
    Car& car = world.cars[index];
    if (car.done() || static_cast<int>(car.timing.laps.size()) < world.total_laps()) continue;
    const Lap& last = car.timing.laps.back();
    car.finish_ms =
        last.start_ms + last.time_ms - car.timing.laps.front().start_ms + car.penalty_s() * std::int64_t{1000};
    Reporter{events, index, car.body.pose.position}(Event::Kind::finished, 0, *car.finish_ms);
  }
  if (events.size() == known) return;
  for (const Standing& standing : standings(world)) {
    for (Event& event : std::span(events).subspan(known)) {
      if (event.car == standing.car) event.number = standing.position;
    }
  }
}

void give_up_on_stalled(World& world) {
  for (Car& car : world.cars) {
    if (car.done() || car.stalled_ticks < kGiveUpTicks) continue;
    car.retired = std::any_of(world.cars.begin(), world.cars.end(), [](const Car& any) { return any.finish_ms; });
    if (car.retired) car.timing.running = false;
  }
}

void mark_front(World& world) {
  if (!world.is_race() || world.tick <= world.start_tick) return;
  for (const Car& car : world.cars) {
    if (car.done() || car.off_track) continue;
    if (world.front.empty() || car.progress_m >= world.front.back().progress_m + kFrontMarkSpacingM) {
      world.front.push_back({car.progress_m, world.tick});
    }
  }
}

}  // namespace

void step(World& world, std::span<const Command> commands, std::vector<Event>& events) {
  if (commands.size() != world.cars.size()) throw std::invalid_argument("a step needs one command for each car");
  std::array<Sighting, track::kGridSlots> sightings;
  for (int index = 0; index < static_cast<int>(world.cars.size()); ++index) {
    sightings[index] = sighting_of(world.cars[index], world.spec(index));
  }
  const Sightings before(sightings.data(), world.cars.size());

  step_lights(world, events);
  start_timers(world, events);
  for (int index = 0; index < static_cast<int>(world.cars.size()); ++index) {
    step_car(world.cars[index], index, commands[index], world.context(index), {before, world.collisions}, events);
  }
  step_markers(world, events);
  resolve_contacts(world, before);
  step_timers(world, before, events);
  ++world.tick;
  world.sky = sky_at(world.setup, world.seconds());
  mark_front(world);
  wave_flag(world, events);
  give_up_on_stalled(world);
}

bool is_over(const World& world) {
  return std::all_of(world.cars.begin(), world.cars.end(), [](const Car& car) { return car.done(); });
}

}  // namespace ortholap::sim
