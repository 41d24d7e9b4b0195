#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/race/world.hpp"
#include "sim/rivals/ai_driver.hpp"

namespace ortholap::sim {

// A world and the AI drivers of its cars. A copyable value: the same setup and humans' commands give the same bits.
class Simulation {
 public:
  explicit Simulation(const Setup& setup, const std::shared_ptr<const Plan>& plan = nullptr);
  // Goes on from that world with fresh drivers.
  explicit Simulation(World world);

  // One tick, with a command for each human, in the entrants' order. The autopilot drives for a human with none; set
  // up such an entrant with no assists. The events last until the next tick.
  std::span<const Event> tick_humans(std::span<const std::optional<Command>> humans);
  // The same for a run with at most one human.
  std::span<const Event> tick(std::optional<Command> human) { return tick_humans({&human, 1}); }

  const World& world() const { return world_; }
  // What the last tick gave that car, before assists. Giving the humans' back repeats the run exactly.
  Command command(int car) const { return commands_[car]; }

  // A copy that leaves out what never changes and what only grows, so its size does not depend on the run's length.
  struct Checkpoint {
    std::int64_t tick = 0;
    int lights = 0;
    std::vector<Car> cars;  // without their finished laps
    std::vector<std::size_t> lap_counts;
    std::vector<Marker> markers;
    std::vector<Collision> collisions;
    std::size_t front_count = 0;
    std::vector<AiDriver> drivers;
    Traffic traffic;
    std::vector<Command> commands;
  };
  Checkpoint checkpoint() const;
  // Goes back to a checkpoint in this simulation's own past.
  void restore(const Checkpoint& checkpoint);

  // Of the world, and of what its drivers remember.
  friend std::uint64_t state_hash(const Simulation& simulation);

 private:
  World world_;
  std::vector<std::shared_ptr<const Lanes>> lanes_;  // for each car; null where cars pass through each other
  std::vector<AiDriver> drivers_;
  Traffic traffic_;
  std::vector<Command> commands_;
  std::vector<Event> events_;
};

std::uint64_t state_hash(const Simulation& simulation);

}  // namespace ortholap::sim
