#include "sim/race/simulation.hpp"

namespace ortholap::sim {

Simulation::Simulation(const Setup& setup, std::shared_ptr<const Plan> plan)
    : Simulation(make_world(setup, std::move(plan))) {}

Simulation::Simulation(World world) : world_(std::move(world)), commands_(world_.cars.size()) {
  if (world_.is_race()) lanes_ = std::make_shared<const Lanes>(world_.track(), world_.plan);

  for (int car = 0; car < static_cast<int>(world_.cars.size()); ++car) {
    drivers_.emplace_back(world_.setup, car);
    traffic_.push_back({.pace = drivers_.back().known_pace()});
  }
}

std::span<const Event> Simulation::tick(std::optional<Command> player) {
  if (lanes_) watch_traffic(traffic_, world_);
  for (std::size_t car = 0; car < drivers_.size(); ++car) {
    commands_[car] = car == kPlayer && player ? *player : drivers_[car].drive(world_, lanes_.get(), traffic_);
  }
  events_.clear();
  step(world_, commands_, events_);
  return events_;
}

}  // namespace ortholap::sim
