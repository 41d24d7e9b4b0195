#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "laps/store/stored_pose.hpp"
#include "sim/race/simulation.hpp"

namespace ortholap::laps {

// Raise it when the same commands no longer give the same run; the golden hashes say when (docs/laps.md).
inline constexpr int kPhysicsVersion = 2;

// Three hours, the longest that a Grand Prix may last.
inline constexpr std::int64_t kMaxReplayTicks = std::int64_t{3} * 3600 * sim::kTicksPerSecond;

// What one car did.
struct CarLog {
  int ticks_per_pose = kTicksPerSample;
  std::deque<StoredPose> poses;       // at tick 0, every ticks_per_pose from there, and at the last tick
  std::deque<sim::Command> commands;  // a human's, one for each tick
  // These are as at the last tick.
  sim::Timing timing;
  int crashes = 0;
  std::vector<sim::Stint> stints{sim::Stint{}};  // never empty
  std::optional<std::int64_t> finish_ms;

  // Of the first pose at or after the tick.
  std::int64_t index_at(std::int64_t tick) const { return (tick + ticks_per_pose - 1) / ticks_per_pose; }
};

// A whole run. It holds its own course, so it plays anywhere. Its deques grow without a pause to copy.
struct Replay {
  int physics_version = kPhysicsVersion;
  Venue venue;
  std::uint64_t track_hash = 0;
  sim::Setup setup;  // its track is the venue's
  std::int64_t tick_count = 0;
  std::vector<CarLog> cars;      // one for each entrant
  std::uint64_t final_hash = 0;  // of the world after the last tick

  bool was_rewound() const;
  const sim::Entrant& entrant() const { return setup.entrants[setup.first_human()]; }
  std::int64_t ticks() const { return tick_count; }
  const std::vector<sim::Lap>& laps() const { return cars[setup.first_human()].timing.laps; }
};

// One car's stored poses, on the world's clock.
Sample stored_sample(const Replay& replay, int car, std::int64_t index);
// The world's cars are where the replay has them, if it stores poses at that tick.
bool agrees_with_poses(const Replay& replay, const sim::World& world);

// Runs the simulation's next tick with the recorded commands.
std::span<const sim::Event> replay_tick(const Replay& replay, sim::Simulation& simulation);

// A lap from anywhere as a replay to watch. It has no physics, so only its poses are shown.
Replay replay_of(const Trace& lap, const Venue& venue, const sim::CarPtr& car);

// The first human's. These read the stored poses, so they work for any physics version.
Trace lap_trace(const Replay& replay, std::size_t lap_index);  // past the finished laps, the part that was driven
Trace best_trace(const Replay& replay);                        // with no finished lap, the part that was driven
Trace run_trace(const Replay& replay);                         // from the first tick to the last

// Makes a replay of a run. A tick costs it no search, copy or system call.
class Recorder {
 public:
  // Before the first tick. The setup is the world's.
  Recorder(Venue venue, const sim::World& world);

  // After every tick.
  void observe(const sim::Simulation& simulation);
  // Forgets all after that tick, to which the run has gone back.
  void rewind_to(std::int64_t tick);
  // It has kMaxReplayTicks, and ignores the rest of the run.
  bool full() const { return replay_.ticks() >= kMaxReplayTicks; }

  // The run so far. `world` is the one last observed.
  Replay replay(const sim::World& world) const;

 private:
  Replay replay_;
};

}  // namespace ortholap::laps
