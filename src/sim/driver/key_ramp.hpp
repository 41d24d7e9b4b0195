#pragma once

#include "sim/command.hpp"

namespace ortholap::sim {

struct HeldKeys {
  bool left = false;
  bool right = false;
  bool throttle = false;
  bool brake = false;
};

// Turns on/off keys into smooth steering and pedals.
class KeyRamp {
 public:
  Command tick(HeldKeys keys, double speed_mps);

 private:
  double steer_ = 0.0;
  double throttle_ = 0.0;
  double brake_ = 0.0;
};

}  // namespace ortholap::sim
