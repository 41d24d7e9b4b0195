#pragma once

#include "view/hud/pen.hpp"

namespace ortholap::view {

struct LiveGap {
  std::string name;
  std::optional<double> seconds;  // positive when behind; nothing until there is a lap to compare
};

// The gap to the ghost. In a time trial without one, it is to the ideal lap stretched to the target's time.
std::optional<LiveGap> live_gap(const Moment& moment, const HudInfo& info);

// Top right: the running lap, its sectors, the live gap, the laps to beat, and the run's total time and distance.
class TimingPanel {
 public:
  void draw(const HudFrame& frame);

 private:
  Panel laps_;
  Panel totals_;
};

}  // namespace ortholap::view
