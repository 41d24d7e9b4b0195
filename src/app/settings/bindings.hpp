#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ortholap::app {

enum class Action : std::uint8_t {
  steer_left,
  steer_right,
  throttle,
  brake,
  shift_up,
  shift_down,
  reverse,
  recover,
  pit_call,
  restart,
  pause,
  next_view,
  zoom_in,
  zoom_out,
  rewind,
  practise,
  slow_motion,
  next_step,
  load_photos,
  copy_link,
  show_controls,
  show_statistics,
  full_screen,
};

struct ActionInfo {
  Action action;
  std::string_view name;  // in the settings file
  std::string_view label;
};

inline constexpr std::array<ActionInfo, 23> kActions{{
    {Action::steer_left, "steer_left", "Steer left"},
    {Action::steer_right, "steer_right", "Steer right"},
    {Action::throttle, "throttle", "Throttle"},
    {Action::brake, "brake", "Brake"},
    {Action::shift_up, "shift_up", "Shift up"},
    {Action::shift_down, "shift_down", "Shift down"},
    {Action::reverse, "reverse", "Reverse"},
    {Action::recover, "recover", "Back to the track"},
    {Action::pit_call, "pit_call", "Pit stop and tyres"},
    {Action::restart, "restart", "Restart, flying"},
    {Action::pause, "pause", "Pause"},
    {Action::next_view, "next_view", "Change view"},
    {Action::zoom_in, "zoom_in", "Zoom in"},
    {Action::zoom_out, "zoom_out", "Zoom out"},
    {Action::rewind, "rewind", "Rewind"},
    {Action::practise, "practise", "Practise a corner"},
    {Action::slow_motion, "slow_motion", "Slow motion"},
    {Action::next_step, "next_step", "Next ladder step"},
    {Action::load_photos, "load_photos", "Store the ground"},
    {Action::copy_link, "copy_link", "Copy link"},
    {Action::show_controls, "show_controls", "Show the controls"},
    {Action::show_statistics, "show_statistics", "Frame statistics"},
    {Action::full_screen, "full_screen", "Full screen"},
}};

// What each of two players at one keyboard has keys of their own for.
inline constexpr std::array kSeatActions{Action::steer_left, Action::steer_right, Action::throttle,
                                         Action::brake,      Action::shift_up,    Action::shift_down,
                                         Action::recover,    Action::next_view,   Action::pit_call};

// A button on a touch screen. It needs no binding.
inline std::string touch_input(Action action) {
  return "touch:" + std::string(kActions[static_cast<std::size_t>(action)].name);
}

inline constexpr std::size_t kMaxInputsPerAction = 8;

// An input is "key:Up", "mouse:left", "pad:a" or "pad:leftx-", with SDL's names for scancodes, buttons and axes.
class Bindings {
 public:
  const std::vector<std::string>& inputs(Action action) const { return inputs_[static_cast<std::size_t>(action)]; }
  void set(Action action, std::vector<std::string> inputs) {
    inputs_[static_cast<std::size_t>(action)] = std::move(inputs);
  }
  // An input serves one action, so this takes it from any other.
  void add(Action action, const std::string& input);
  // As add, in place of the action's inputs on the same device.
  void replace(Action action, const std::string& input);

  // The action's inputs on that device ("key", "pad" or "mouse"), as a player would call them.
  std::vector<std::string> labels(Action action, std::string_view device) const;
  // Its first input on the device in use, for a hint; or else its first key, or any of its inputs.
  std::string hint(Action action) const;

  friend bool operator==(const Bindings& one, const Bindings& other) { return one.inputs_ == other.inputs_; }

  bool pad_in_use = false;  // it made the last press. This is not stored

 private:
  std::array<std::vector<std::string>, kActions.size()> inputs_;
};

Bindings default_bindings();
Bindings default_seat_keys(int player);  // 0 or 1: the left and the right of the keyboard

std::string_view device_of(std::string_view input);

}  // namespace ortholap::app
