#include "laps/replay/verify.hpp"

#include <fmt/format.h>

namespace ortholap::laps {
namespace {

bool same_result(const CarLog& log, const sim::Car& car) {
  return log.timing.running == car.timing.running && log.timing.current == car.timing.current &&
         log.timing.laps == car.timing.laps && log.crashes == car.crashes && log.stints == car.upkeep.stints &&
         (!log.finish_ms || log.finish_ms == car.finish_ms);
}

// Empty when the simulation, run to the end, gives all that the replay says.
std::string first_difference(const Replay& replay, sim::Simulation& simulation) {
  if (replay.venue.track->hash() != replay.track_hash) return "its geometry is not the one that it was recorded on";
  if (!agrees_with_poses(replay, simulation.world())) return "the cars do not start where it says";
  while (simulation.world().tick < replay.ticks()) {
    replay_tick(replay, simulation);
    if (!agrees_with_poses(replay, simulation.world())) {
      return fmt::format("at {:.2f} s the inputs do not give the recorded poses", simulation.world().seconds());
    }
  }
  for (std::size_t i = 0; i < replay.cars.size(); ++i) {
    if (!same_result(replay.cars[i], simulation.world().cars[i])) {
      return "the inputs do not give the recorded times";
    }
  }
  return sim::state_hash(simulation.world()) == replay.final_hash ? ""
                                                                  : "the inputs do not give the recorded final state";
}

}  // namespace

Verdict verify(const Replay& replay) {
  if (replay.physics_version != kPhysicsVersion) {
    return {.kind = Verdict::Kind::cannot_judge,
            .reason = fmt::format("it was recorded with physics version {} and this is version {}; verify it with the "
                                  "release that recorded it",
                                  replay.physics_version, kPhysicsVersion)};
  }
  sim::Simulation simulation(replay.setup);
  const std::string difference = first_difference(replay, simulation);
  return {.kind = difference.empty() ? Verdict::Kind::verified : Verdict::Kind::rejected,
          .reason = difference,
          .laps = simulation.world().cars[replay.setup.first_human()].timing.laps};
}

}  // namespace ortholap::laps
