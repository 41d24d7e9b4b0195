#include "laps/replay/replay.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/car/engine.hpp"

namespace ortholap::laps {
namespace {

// Rivals are only watched, never timed against, so half a human's rate will do.
constexpr int kTicksPerRivalPose = 2 * kTicksPerSample;

void log_poses(Replay& replay, const sim::World& world) {
  for (std::size_t i = 0; i < replay.cars.size(); ++i) {
    CarLog& log = replay.cars[i];
    if (world.tick % log.ticks_per_pose == 0) log.poses.push_back(stored_pose(world.cars[i].body));
  }
}

void log_ending(Replay& replay, const sim::World& world) {
  for (std::size_t i = 0; i < replay.cars.size(); ++i) {
    CarLog& log = replay.cars[i];
    if (replay.ticks() % log.ticks_per_pose != 0) log.poses.push_back(stored_pose(world.cars[i].body));
    log.timing = world.cars[i].timing;
    log.crashes = world.cars[i].crashes;
    log.stints = world.cars[i].upkeep.stints;
    log.finish_ms = world.cars[i].finish_ms;
  }
  replay.final_hash = sim::state_hash(world);
}

Trace player_trace(const Replay& replay, const sim::Lap& lap, std::string name) {
  const int car = replay.setup.first_human();
  const CarLog& log = replay.cars[car];
  const std::int64_t last = std::ssize(log.poses) - 1;
  const auto index_of = [&](std::int64_t ms) { return log.index_at(ms * sim::kTicksPerSecond / 1000); };
  const std::int64_t to = lap.time_ms > 0 ? std::min(index_of(lap.start_ms + lap.time_ms) + 1, last) : last;
  std::vector<Sample> samples;
  for (std::int64_t i = std::clamp<std::int64_t>(index_of(lap.start_ms) - 1, 0, to); i <= to; ++i)
    samples.push_back(stored_sample(replay, car, i));
  Trace trace = cut_lap(samples, lap, *replay.venue.track);
  trace.name = std::move(name);
  return trace;
}

}  // namespace

bool Replay::was_rewound() const {
  return std::any_of(cars.begin(), cars.end(), [](const CarLog& log) {
    return std::any_of(log.commands.begin(), log.commands.end(),
                       [](sim::Command command) { return (command.buttons & sim::Command::rewound) != 0; });
  });
}

Sample stored_sample(const Replay& replay, int car, std::int64_t index) {
  const CarLog& log = replay.cars[car];
  const std::int64_t tick = std::min(index * log.ticks_per_pose, replay.ticks());
  return sample_of(log.poses[index], static_cast<double>(tick) * sim::kTickS);
}

bool agrees_with_poses(const Replay& replay, const sim::World& world) {
  if (world.cars.size() != replay.cars.size()) return false;
  for (std::size_t i = 0; i < replay.cars.size(); ++i) {
    const CarLog& log = replay.cars[i];
    if (world.tick % log.ticks_per_pose != 0 && world.tick != replay.ticks()) continue;
    if (log.poses[log.index_at(world.tick)] != stored_pose(world.cars[i].body)) return false;
  }
  return true;
}

std::span<const sim::Event> replay_tick(const Replay& replay, sim::Simulation& simulation) {
  std::array<std::optional<sim::Command>, track::kGridSlots> commands;
  std::size_t humans = 0;
  for (std::size_t car = 0; car < replay.cars.size(); ++car) {
    if (replay.setup.entrants[car].driver != sim::Driver::human) continue;
    commands[humans++] = replay.cars[car].commands[simulation.world().tick];
  }
  return simulation.tick_humans({commands.data(), humans});
}

Replay replay_of(const Trace& lap, const Venue& venue, const sim::CarPtr& car) {
  Replay replay{.physics_version = 0,
                .venue = venue,
                .setup = {.track = venue.track,
                          .entrants = {{.name = lap.name, .car = car}},
                          .start = sim::Start::flying,
                          .laps = 1},
                .tick_count = std::min(to_ms(lap.time_s()) * sim::kTicksPerSecond / 1000 + 1, kMaxReplayTicks)};
  CarLog& log = replay.cars.emplace_back();
  log.commands.resize(replay.tick_count);
  for (std::int64_t index = 0; index <= log.index_at(replay.tick_count); ++index) {
    const std::int64_t tick = std::min(index * log.ticks_per_pose, replay.tick_count);
    Sample sample = sample_at(lap.samples, static_cast<double>(tick) * sim::kTickS);
    if (sample.gear == 0) sample.gear = sim::gear_for(*car, sample.speed_mps);  // few loggers know it
    log.poses.push_back(stored_pose(sample));
  }
  log.timing.running = !lap.finished();
  if (lap.finished()) log.timing.laps.emplace_back(lap.lap).start_ms = 0;
  return replay;
}

Trace lap_trace(const Replay& replay, std::size_t lap_index) {
  const sim::Timing& timing = replay.cars[replay.setup.first_human()].timing;
  if (lap_index < timing.laps.size())
    return player_trace(replay, timing.laps[lap_index], "Lap " + std::to_string(lap_index + 1));
  return timing.running ? player_trace(replay, timing.current, "Unfinished lap") : run_trace(replay);
}

Trace best_trace(const Replay& replay) { return lap_trace(replay, sim::best_lap(replay.laps()).value_or(0)); }

Trace run_trace(const Replay& replay) { return player_trace(replay, {}, "Whole run"); }

Recorder::Recorder(Venue venue, const sim::World& world)
    : replay_{.venue = std::move(venue), .track_hash = world.setup.track->hash(), .setup = world.setup} {
  replay_.venue.track = world.setup.track;
  replay_.cars.resize(world.cars.size(), {.ticks_per_pose = kTicksPerRivalPose});
  for (std::size_t car = 0; car < world.cars.size(); ++car) {
    if (world.setup.entrants[car].driver == sim::Driver::human) replay_.cars[car].ticks_per_pose = kTicksPerSample;
  }
  log_poses(replay_, world);
}

void Recorder::observe(const sim::Simulation& simulation) {
  if (full()) return;
  ++replay_.tick_count;
  for (int car = 0; car < std::ssize(replay_.cars); ++car) {
    if (replay_.setup.entrants[car].driver == sim::Driver::human)
      replay_.cars[car].commands.push_back(simulation.command(car));
  }
  log_poses(replay_, simulation.world());
  if (full()) log_ending(replay_, simulation.world());
}

void Recorder::rewind_to(std::int64_t tick) {
  if (tick >= replay_.tick_count) return;
  replay_.tick_count = tick;
  for (CarLog& log : replay_.cars) {
    if (!log.commands.empty()) log.commands.resize(tick);
    log.poses.resize(tick / log.ticks_per_pose + 1);
  }
}

Replay Recorder::replay(const sim::World& world) const {
  Replay replay = replay_;
  if (!full()) log_ending(replay, world);
  return replay;
}

}  // namespace ortholap::laps
