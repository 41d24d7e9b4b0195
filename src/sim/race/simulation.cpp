#include "sim/race/simulation.hpp"

#include <utility>

#include "sim/race/start.hpp"
#include "sim/upkeep/strategy.hpp"
#include "sim/upkeep/weather.hpp"

namespace ortholap::sim {

Simulation::Simulation(const Setup& setup, const std::shared_ptr<const Plan>& plan)
    : Simulation(make_world(setup, plan)) {}

Simulation::Simulation(World world)
    : world_(std::move(world)), lanes_(world_.cars.size()), commands_(world_.cars.size()) {
  for (int car = 0; car < std::ssize(world_.cars); ++car) {
    drivers_.emplace_back(world_.setup, car);
    traffic_.push_back(drivers_.back().reputation());
    if (!world_.is_race() || is_overcrowded(world_.context(car))) continue;
    int same = 0;
    while (&world_.plan(same) != &world_.plan(car)) ++same;
    lanes_[car] =
        same < car ? lanes_[same] : std::make_shared<const Lanes>(world_.context(car), world_.equipment[car].plan);
  }
}

std::span<const Event> Simulation::tick_humans(std::span<const std::optional<Command>> humans) {
  if (world_.is_race()) watch_traffic(traffic_, world_);
  auto next_human = humans.begin();
  for (int car = 0; car < std::ssize(drivers_); ++car) {
    const bool has_say = world_.entrant(car).driver == Driver::human && next_human != humans.end();
    const std::optional<Command> given = has_say ? *next_human++ : std::nullopt;
    commands_[car] = given ? *given : drivers_[car].drive(world_, lanes_[car].get(), traffic_);
    if (!given) commands_[car].call = crew_call(world_, car);
  }
  events_.clear();
  step(world_, commands_, events_);
  return events_;
}

Simulation::Checkpoint Simulation::checkpoint() const {
  Checkpoint kept{world_.tick,       world_.lights,       world_.cars, {},       world_.markers,
                  world_.collisions, world_.front.size(), drivers_,    traffic_, commands_};
  for (Car& car : kept.cars) kept.lap_counts.push_back(std::exchange(car.timing.laps, {}).size());
  return kept;
}

void Simulation::restore(const Checkpoint& checkpoint) {
  world_.tick = checkpoint.tick;
  world_.lights = checkpoint.lights;
  world_.sky = sky_at(world_.setup, world_.seconds());
  for (std::size_t car = 0; car < world_.cars.size(); ++car) {
    std::vector<Lap> laps = std::move(world_.cars[car].timing.laps);
    laps.resize(checkpoint.lap_counts[car]);
    world_.cars[car] = checkpoint.cars[car];
    world_.cars[car].timing.laps = std::move(laps);
  }
  world_.markers = checkpoint.markers;
  world_.collisions = checkpoint.collisions;
  world_.front.resize(checkpoint.front_count);
  drivers_ = checkpoint.drivers;
  traffic_ = checkpoint.traffic;
  commands_ = checkpoint.commands;
  events_.clear();
}

std::uint64_t state_hash(const Simulation& simulation) {
  Hasher hash;
  hash(state_hash(simulation.world_), simulation.drivers_, simulation.traffic_);
  return hash.value();
}

}  // namespace ortholap::sim
