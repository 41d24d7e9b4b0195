#pragma once

#include "view/hud/pen.hpp"

namespace ortholap::view {

// Top right: the running lap, its sectors, the live gap, the laps to beat, and the run's total time and distance.
class TimingPanel {
 public:
  void draw(const HudFrame& frame);

 private:
  Panel laps_;
  Panel totals_;
};

}  // namespace ortholap::view
