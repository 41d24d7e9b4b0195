#pragma once

#include <deque>

#include "sim/driver/key_ramp.hpp"
#include "sim/race/simulation.hpp"

namespace ortholap::test {

struct KeyStyle {
  double look_ahead_s = 0.8;
  double line_share = 1.0;         // 1 aims along the racing line, and 0 down the middle of the road
  double holds_above_radps = 0.7;  // for a turn this quick, it holds the key down
  double brake_at_share = 0.0;     // brakes to this share of the line's speed; 0 holds the throttle all the way round
};

// Stands in for a person at a keyboard. It sees the car as it was 200 ms ago, has only keys that are on or off, and
// changes them at most 12 times a second. It knows nothing of the car's physics or of the assists.
class KeyDriver {
 public:
  explicit KeyDriver(KeyStyle style) : style_(style) {}

  sim::Command tick(const sim::World& world);

 private:
  struct Glimpse {
    sim::Body body;
    track::Place place;
  };

  sim::HeldKeys choose_keys(const sim::World& world, const Glimpse& seen);

  KeyStyle style_;
  std::deque<Glimpse> glimpses_;
  sim::HeldKeys keys_;
  double urge_ = 0.0;  // to tap left; it builds up until a tap spends it
  sim::KeyRamp ramp_;
};

}  // namespace ortholap::test
