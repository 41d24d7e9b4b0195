#pragma once

#include <utility>

#include "app/play/run.hpp"
#include "laps/replay/playback.hpp"

namespace ortholap::app {

// A run that is being watched.
class ReplayRun final : public Run {
 public:
  explicit ReplayRun(laps::Replay replay) : playback_(std::move(replay)) {}

  const laps::Venue& venue() const override { return playback_.replay().venue; }
  const sim::World& world() const override { return playback_.world(); }
  void describe(view::HudInfo& info) const override { info.is_replay = true; }

  const laps::Playback& playback() const { return playback_; }
  void set_ghost(laps::Trace lap) { ghost_.emplace(std::move(lap)); }
  void seek(std::int64_t to_tick) {
    playback_.seek(to_tick);
    forget_last_tick();
  }

  // Once it has ended: whether this machine has come to the very state in which the recording ended.
  void add_to_report(io::OrderedJson& report) const override;

 private:
  std::span<const sim::Event> tick() override { return playback_.tick(); }
  bool at_end() const override { return playback_.at_end(); }

  laps::Playback playback_;
};

}  // namespace ortholap::app
