#pragma once

#include <algorithm>
#include <cmath>

#include "sim/command.hpp"

namespace ortholap::app {

// Turns the time between frames into whole ticks. The world runs up to one tick ahead of the picture, which lies
// between its last two states.
class TickClock {
 public:
  // How many ticks to run for a frame that comes `elapsed_s` of game time after the last.
  int advance(double elapsed_s) {
    constexpr double kSlackTicks = 1e-6;  // so that rounding never makes 1/60 s three ticks
    const double due_ticks = elapsed_s * sim::kTicksPerSecond - ahead_ticks_;
    const double ticks = std::max(0.0, std::ceil(due_ticks - kSlackTicks));
    ahead_ticks_ = std::max(0.0, ticks - due_ticks);
    return static_cast<int>(ticks);
  }

  // Where the picture lies from the tick before (0) to the last one (1).
  double share() const { return 1.0 - ahead_ticks_; }
  void show_last_tick() { ahead_ticks_ = 0.0; }

 private:
  double ahead_ticks_ = 0.0;
};

}  // namespace ortholap::app
