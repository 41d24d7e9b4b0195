#include "app/input/controls.hpp"

#include <algorithm>
#include <cmath>

#include "sim/upkeep/strategy.hpp"

namespace ortholap::app {
namespace {

constexpr double kMouseLockShare = 0.3;       // full lock lies this share of the width from the middle
constexpr double kMouseLocksPerSecond = 4.0;  // a flick of the wrist must not throw the car
constexpr double kStandstillMps = 0.5;

bool is_axis(const std::string& input) {
  return device_of(input) == "pad" && (input.ends_with('+') || input.ends_with('-'));
}

bool is_in_use(const std::string& input, const Settings& settings) {
  return settings.mouse_steering || device_of(input) != "mouse";
}

// Half linear, half cubic: fine near the middle, and still full lock at the end.
double softened(double stick) { return stick * (1.0 + stick * stick) / 2.0; }

std::uint8_t harder_pedal(std::uint8_t from_key, double from_axis) {
  return std::max(from_key, static_cast<std::uint8_t>(std::lround(from_axis * sim::kFullPedal)));
}

}  // namespace

std::optional<Action> pressed_action(const Input& input, const Settings& settings) {
  if (!input.pressed || input.touch != Input::Touch::none || !is_in_use(input.name, settings)) return std::nullopt;
  for (const ActionInfo& each : kActions) {
    if (input.name == touch_input(each.action)) return each.action;
    const std::vector<std::string>& inputs = settings.bindings.inputs(each.action);
    if (std::find(inputs.begin(), inputs.end(), input.name) != inputs.end()) return each.action;
  }
  return std::nullopt;
}

void Controls::take(const Input& input, draw::Size frame) {
  if (input.touch != Input::Touch::none) return;  // a finger drives by TouchControls, and not as the mouse
  switch (input.kind) {
    case Input::Kind::change:
      levels_[input.name] = input.level;
      if (input.pressed && device_of(input.name) == "pad") tilting_pad_ = input.pad;
      if (const std::optional<Action> action = pressed_action(input, settings_)) tapped_.insert(*action);
      break;
    case Input::Kind::tilt:
      if (input.pad == tilting_pad_) tilt_ = input.level;
      break;
    case Input::Kind::pointer:
      pointer_steer_ = std::clamp((0.5 - input.at.x / frame.width) / kMouseLockShare, -1.0, 1.0);
      break;
    case Input::Kind::pad_lost:
      std::erase_if(levels_, [](const auto& level) { return device_of(level.first) == "pad"; });
      tapped_.clear();
      tilt_ = 0.0;
      break;
    default: break;
  }
}

bool Controls::key_down(Action action) const {
  const auto is_pressed = [&](const std::string& input) {
    const auto level = levels_.find(input);
    return level != levels_.end() && level->second > 0.0 && !is_axis(input) && is_in_use(input, settings_);
  };
  const std::vector<std::string>& inputs = settings_.bindings.inputs(action);
  return is_pressed(touch_input(action)) || std::any_of(inputs.begin(), inputs.end(), is_pressed);
}

double Controls::axis(Action action) const {
  double furthest = 0.0;
  for (const std::string& input : settings_.bindings.inputs(action)) {
    const auto level = levels_.find(input);
    if (level != levels_.end() && is_axis(input)) furthest = std::max(furthest, level->second);
  }
  return past_dead_zone(furthest);
}

double Controls::past_dead_zone(double level) const {
  const double dead = settings_.dead_zone_percent / 100.0;
  return std::copysign(std::clamp((std::abs(level) - dead) / (1.0 - dead), 0.0, 1.0), level);
}

double Controls::analogue_steer() {
  const double step = kMouseLocksPerSecond * sim::kTickS;
  mouse_steer_ += std::clamp((settings_.mouse_steering ? pointer_steer_ : 0.0) - mouse_steer_, -step, step);
  return softened(axis(Action::steer_left) - axis(Action::steer_right)) + softened(mouse_steer_) +
         (settings_.tilt_steering ? past_dead_zone(tilt_) : 0.0);
}

// The brake backs the car up when it is pressed afresh at a standstill, so braking to a stop never does.
bool Controls::wants_reverse(double speed_mps) {
  if (tapped_.contains(Action::brake)) brake_reverses_ = speed_mps < kStandstillMps && !three_buttons_;
  if (!held(Action::brake) || held(Action::throttle)) brake_reverses_ = false;
  return brake_reverses_ || held(Action::reverse);
}

sim::Command Controls::tick(double speed_mps) {
  const bool reversing = wants_reverse(speed_mps);
  const bool throttle_key = three_buttons_ ? !held(Action::brake) : key_held(Action::throttle);
  sim::Command command = ramp_.tick(
      {key_held(Action::steer_left), key_held(Action::steer_right), throttle_key, key_held(Action::brake)}, speed_mps);

  const double analogue = analogue_steer();
  if (command.steer != 0 || analogue != 0.0) steers_by_keys_ = analogue == 0.0;
  if (!steers_by_keys_) command.buttons = 0;  // a stick, the mouse or tilt needs no steadying
  const double steer = command.steer + analogue * sim::kFullSteer;
  command.steer = static_cast<std::int8_t>(std::clamp<long>(std::lround(steer), -sim::kFullSteer, sim::kFullSteer));
  command.throttle = reversing ? 0 : harder_pedal(command.throttle, axis(Action::throttle));
  command.brake = reversing ? 0 : harder_pedal(command.brake, axis(Action::brake));
  if (reversing) command.buttons |= sim::Command::reverse;
  if (tapped_.contains(Action::shift_up)) command.buttons |= sim::Command::shift_up;
  if (tapped_.contains(Action::shift_down)) command.buttons |= sim::Command::shift_down;
  if (tapped_.contains(Action::recover)) command.buttons |= sim::Command::recover;
  tapped_.clear();
  last_command_ = command;
  return command;
}

sim::Command Controls::tick(const sim::World& world, int car) {
  const bool calls = tapped_.contains(Action::pit_call);
  sim::Command command = tick(world.cars[car].body.speed_mps());
  if (calls) command.call = sim::next_call(world, car);
  return command;
}

}  // namespace ortholap::app
