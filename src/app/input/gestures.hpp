#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "app/input/input.hpp"

namespace ortholap::app {

// Makes fingers usable on every screen. A tap is a click, a long touch only points, one moving finger drags with the
// left button, and two pinch.
class Gestures {
 public:
  // Appends what that Kind::finger input completes.
  void take(const Input& finger, double time_s, double pixels_per_point, std::vector<Input>& inputs);

 private:
  enum class State : std::uint8_t { undecided, dragging, pinching };

  void land(const Input& finger, double time_s, std::vector<Input>& inputs);
  void move(const Input& finger, double pixels_per_point, std::vector<Input>& inputs);
  void lift(const Input& finger, double time_s, std::vector<Input>& inputs);

  std::map<std::int64_t, draw::Point> fingers_;
  State state_ = State::undecided;
  draw::Point origin_;
  double landed_s_ = 0.0;
};

}  // namespace ortholap::app
