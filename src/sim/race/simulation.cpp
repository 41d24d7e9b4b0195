#include "sim/race/simulation.hpp"

#include "sim/driver/line_follower.hpp"

namespace ortholap::sim {

Simulation::Simulation(const Setup& setup, std::shared_ptr<const Plan> plan)
    : world_(make_world(setup, std::move(plan))), commands_(world_.cars.size()) {}

std::span<const Event> Simulation::tick(std::optional<Command> player) {
  for (std::size_t index = 0; index < commands_.size() && world_.track().has_road(); ++index) {
    const Car& car = world_.cars[index];
    commands_[index] = follow_line(world_.track(), *world_.plan, car.body, car.place);
  }
  if (player) commands_[kPlayer] = *player;
  events_.clear();
  step(world_, commands_, events_);
  return events_;
}

}  // namespace ortholap::sim
