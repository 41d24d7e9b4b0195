#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "app/input/input.hpp"
#include "app/settings/settings.hpp"
#include "sim/driver/key_ramp.hpp"

namespace ortholap::sim {
struct World;
}  // namespace ortholap::sim

namespace ortholap::app {

// The action that this input has just set off, if any.
std::optional<Action> pressed_action(const Input& input, const Settings& settings);

// Turns what is held on the keyboard, pad and mouse into one Command a tick.
class Controls {
 public:
  explicit Controls(const Settings& settings) : settings_(settings) {}

  void take(const Input& input, draw::Size frame);
  sim::Command tick(double speed_mps);
  // The same for that car, with what the player tells its crew.
  sim::Command tick(const sim::World& world, int car);
  // At this moment. A tap that no tick has taken yet does not count, since no tick comes while time stands still.
  bool is_down(Action action) const { return key_down(action) || axis(action) > 0.0; }
  sim::Command last_command() const { return last_command_; }
  // A drive keeps the gears that it starts with.
  void start_drive() { three_buttons_ = settings_.gears == Gears::three_button; }
  // So that the press that closed a menu does not also drive.
  void forget_taps() { tapped_.clear(); }
  void let_go(const std::string& input) { levels_.erase(input); }

 private:
  bool key_down(Action action) const;
  bool key_held(Action action) const { return key_down(action) || (tapped_.contains(action) && axis(action) == 0.0); }
  bool held(Action action) const { return key_held(action) || axis(action) > 0.0; }
  double axis(Action action) const;
  double past_dead_zone(double level) const;
  double analogue_steer();
  bool wants_reverse(double speed_mps);

  const Settings& settings_;
  std::map<std::string, double> levels_;
  std::set<Action> tapped_;  // since the last tick, so that a tap shorter than a frame still counts
  sim::KeyRamp ramp_;
  double tilt_ = 0.0;
  int tilting_pad_ = 0;  // the last to be pressed, since another may be lying on its side
  double pointer_steer_ = 0.0;
  double mouse_steer_ = 0.0;
  bool steers_by_keys_ = false;  // what steered last
  sim::Command last_command_;
  bool three_buttons_ = false;
  bool brake_reverses_ = false;
};

}  // namespace ortholap::app
