#include "laps/flying_lap.hpp"

#include "io/error.hpp"
#include "sim/race/simulation.hpp"

namespace ortholap::laps {

Trace drive_flying_lap(const std::shared_ptr<const track::Track>& track, const sim::CarPtr& car,
                       const std::shared_ptr<const sim::Plan>& plan, sim::Weather weather) {
  const double patience_s = 3.0 * plan->lap_time_s + 60.0;  // enough for a lap with several spins
  sim::Simulation simulation(
      {.track = track, .entrants = {{.car = car}}, .start = sim::Start::flying, .weather = weather}, plan);
  Tracer tracer;
  while (simulation.world().seconds() < patience_s) {
    simulation.tick(std::nullopt);
    if (std::optional<Trace> lap = tracer.observe(simulation.world())) return *std::move(lap);
  }
  throw io::WorkError("the autopilot could not finish a lap; if the bends are very tight, try --car kart");
}

}  // namespace ortholap::laps
