#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/race/world.hpp"
#include "sim/rivals/ai_driver.hpp"

namespace ortholap::sim {

// A world and the AI drivers of its cars. A copyable value: the same setup and player's commands give the same bits.
class Simulation {
 public:
  explicit Simulation(const Setup& setup, std::shared_ptr<const Plan> plan = nullptr);
  // Goes on from that world with fresh drivers.
  explicit Simulation(World world);

  // One tick. With no command the autopilot drives the player's car; set up such a run with no assists.
  // The events last until the next tick.
  std::span<const Event> tick(std::optional<Command> player);

  const World& world() const { return world_; }
  // What the last tick gave the player's car, before assists. Giving these back repeats the run exactly.
  Command player_command() const { return commands_[kPlayer]; }

 private:
  World world_;
  std::shared_ptr<const Lanes> lanes_;  // null in a time trial
  std::vector<AiDriver> drivers_;
  Traffic traffic_;
  std::vector<Command> commands_;
  std::vector<Event> events_;
};

}  // namespace ortholap::sim
