#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "season/season.hpp"
#include "sim/race/simulation.hpp"

namespace ortholap::season {

// A qualifying session. The rivals drive theirs first, through the game's own step, each on a clear road and under the
// same sky as the players. Their times then come in on the players' clock.
class QualifyingSession {
 public:
  // `players` is the players' own time trial, and `plan` the one for its car.
  QualifyingSession(const Season& season, const sim::Setup& players, const std::shared_ptr<const sim::Plan>& plan);

  // A lap must begin before this, and may be finished after it. Nothing when each driver has one lap.
  std::optional<std::int64_t> flag_ms() const { return flag_ms_; }

  // One tick of all the rivals. False once they have finished.
  bool drive_rivals();
  double share_driven() const;

  // No car of that world has a lap left that could count.
  bool is_over(const sim::World& world) const;
  // As it stands at the players' clock: with one lap each, the rivals have already been out.
  Order live_order(const sim::World& players) const;
  // With all the rivals' laps, whenever the players stop. Those with no time come last, the players behind the rivals.
  Order final_order(const sim::World& players) const;

 private:
  Order order_at(const sim::World& players, std::int64_t now_ms) const;

  std::optional<std::int64_t> flag_ms_;
  double expected_s_;
  std::optional<sim::Simulation> rivals_;  // two players may have none
};

}  // namespace ortholap::season
