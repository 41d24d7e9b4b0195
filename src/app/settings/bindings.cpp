#include "app/settings/bindings.hpp"

#include <algorithm>

#include "app/settings/key_labels.hpp"

namespace ortholap::app {

std::string_view device_of(std::string_view input) { return input.substr(0, input.find(':')); }

void Bindings::add(Action action, const std::string& input) {
  for (std::vector<std::string>& each : inputs_) std::erase(each, input);
  std::vector<std::string>& own = inputs_[static_cast<std::size_t>(action)];
  if (own.size() >= kMaxInputsPerAction) own.erase(own.begin());
  own.push_back(input);
}

void Bindings::replace(Action action, const std::string& input) {
  std::erase_if(inputs_[static_cast<std::size_t>(action)],
                [&](const std::string& old) { return device_of(old) == device_of(input); });
  add(action, input);
}

std::vector<std::string> Bindings::labels(Action action, std::string_view device) const {
  std::vector<std::string> found;
  for (const std::string& input : inputs(action)) {
    if (device_of(input) == device) found.push_back(key_label(input));
  }
  return found;
}

std::string Bindings::hint(Action action) const {
  for (const std::string_view device : {pad_in_use ? "pad" : "key", "key"}) {
    if (const std::vector<std::string> found = labels(action, device); !found.empty()) return found.front();
  }
  return inputs(action).empty() ? "" : key_label(inputs(action).front());
}

Bindings default_bindings() {
  Bindings bindings;
  bindings.set(Action::steer_left, {"key:Left", "key:A", "pad:leftx-"});
  bindings.set(Action::steer_right, {"key:Right", "key:D", "pad:leftx+"});
  bindings.set(Action::throttle, {"key:Up", "key:Z", "key:W", "pad:righttrigger+", "mouse:left"});
  bindings.set(Action::brake, {"key:Down", "key:X", "key:S", "pad:lefttrigger+", "mouse:right"});
  bindings.set(Action::shift_up, {"key:E", "pad:rightshoulder"});
  bindings.set(Action::shift_down, {"key:Q", "pad:leftshoulder"});
  bindings.set(Action::reverse, {"key:B", "pad:b"});
  bindings.set(Action::recover, {"key:R", "pad:x"});
  bindings.set(Action::pit_call, {"key:F", "pad:leftstick"});
  bindings.set(Action::restart, {"key:Backspace", "pad:back"});
  bindings.set(Action::pause, {"key:Escape", "key:P", "pad:start"});
  bindings.set(Action::next_view, {"key:V", "key:C", "pad:y"});
  bindings.set(Action::zoom_in, {"key:=", "key:Keypad +", "pad:dpup"});
  bindings.set(Action::zoom_out, {"key:-", "key:Keypad -", "pad:dpdown"});
  bindings.set(Action::rewind, {"key:Space", "pad:a", "mouse:middle"});
  bindings.set(Action::practise, {"key:T", "pad:dpleft"});
  bindings.set(Action::slow_motion, {"key:M", "pad:dpright"});
  bindings.set(Action::next_step, {"key:N", "pad:rightstick"});
  bindings.set(Action::load_photos, {"key:L"});
  bindings.set(Action::copy_link, {"key:U"});
  bindings.set(Action::show_controls, {"key:F1"});
  bindings.set(Action::show_statistics, {"key:F3"});
  bindings.set(Action::full_screen, {"key:F11"});
  return bindings;
}

Bindings default_seat_keys(int player) {
  constexpr std::array<std::array<const char*, kSeatActions.size()>, 2> kKeys{{
      {"key:A", "key:D", "key:W", "key:S", "key:E", "key:Q", "key:R", "key:C", "key:F"},
      {"key:Left", "key:Right", "key:Up", "key:Down", "key:/", "key:.", "key:Right Shift", "key:,", "key:M"},
  }};
  Bindings keys;
  for (std::size_t i = 0; i < kSeatActions.size(); ++i) keys.set(kSeatActions[i], {kKeys[player][i]});
  return keys;
}

}  // namespace ortholap::app
