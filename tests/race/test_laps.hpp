#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/race/simulation.hpp"

namespace ortholap::test {

// What the autopilot makes of one car on one circuit, with other tyres, fuel or weather.
class TestLaps {
 public:
  TestLaps(std::shared_ptr<const track::Track> track, const char* car = "f1");

  double dry_lap_s(sim::Compound tyres, double fuel_kg = 0.0) const;
  double wet_lap_s() const;
  // On the road on which the wetter of the two first grips as well as the other.
  double crossover_lap_s(sim::Compound drier, sim::Compound wetter) const;
  // The laps in and out, less two others: on mediums, with half a tank.
  double stop_loss_s() const;
  // What went wrong in a called stop, from 300 m before it until 10 s after it.
  std::vector<std::string> stop_faults(sim::Weather weather, int grid_slot) const;
  // Alone from the grid to the flag at the real rate of wear, stopping as the crew advises.
  sim::World full_distance(int laps) const;

  const sim::Setup& setup() const { return setup_; }
  const std::shared_ptr<const sim::Plan>& plan() const { return plan_; }

 private:
  sim::World unwearing_world(sim::Compound tyres, double fuel_kg) const;

  sim::Setup setup_;
  std::shared_ptr<const sim::Plan> plan_;
};

// The autopilot's command, with a word to the crew.
sim::Command calling(const sim::World& world, sim::Command::Call call);

}  // namespace ortholap::test
