#include "app/settings/key_labels.hpp"

#include <SDL.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <map>
#include <vector>

namespace ortholap::app {
namespace {

std::string name_on_device(const std::string& input) { return input.substr(input.find(':') + 1); }

SDL_Scancode scancode_of(const std::string& key) {
  const std::string name = name_on_device(key);
  int number = 0;
  if (name.starts_with('#')) std::from_chars(name.data() + 1, name.data() + name.size(), number);
  return number > 0 && number < SDL_NUM_SCANCODES ? static_cast<SDL_Scancode>(number)
                                                  : SDL_GetScancodeFromName(name.c_str());
}

// Keys are printed in capitals, and SDL knows only those of ASCII.
SDL_Keycode capital_of(SDL_Keycode letter) {
  const auto within = [letter](char32_t first, char32_t last) {
    return static_cast<char32_t>(letter) >= first && static_cast<char32_t>(letter) <= last;
  };
  if (within(U'à', U'ö') || within(U'ø', U'þ') || within(U'α', U'ρ') || within(U'σ', U'ω') || within(U'а', U'я'))
    return letter - ('a' - 'A');
  return within(U'ѐ', U'џ') ? letter - static_cast<SDL_Keycode>(U'ѐ' - U'Ѐ') : letter;
}

// Empty for a key that types nothing, and while there is no window.
std::string typed_by(const std::string& key) {
  const SDL_Keycode code = SDL_GetKeyFromScancode(scancode_of(key));
  const bool prints = code > SDLK_SPACE && code != SDLK_DELETE && (code & SDLK_SCANCODE_MASK) == 0;
  return prints ? SDL_GetKeyName(capital_of(code)) : "";
}

std::vector<std::string> keys_among(const std::vector<std::string>& inputs) {
  std::vector<std::string> keys;
  std::copy_if(inputs.begin(), inputs.end(), std::back_inserter(keys),
               [](const std::string& input) { return device_of(input) == "key"; });
  return keys;
}

}  // namespace

std::string key_at(int scancode) {
  const std::string name = SDL_GetScancodeName(static_cast<SDL_Scancode>(scancode));
  return "key:" + (name.empty() ? "#" + std::to_string(scancode) : name);
}

std::string key_label(const std::string& input) {
  static const std::map<std::string, std::string> kLabels{
      {"key:Escape", "Esc"},           {"key:Return", "Enter"},
      {"key:Keypad +", "Num +"},       {"key:Keypad -", "Num -"},
      {"pad:leftx-", "Stick left"},    {"pad:leftx+", "Stick right"},
      {"pad:lefty-", "Stick up"},      {"pad:lefty+", "Stick down"},
      {"pad:rightx-", "R stick left"}, {"pad:rightx+", "R stick right"},
      {"pad:righty-", "R stick up"},   {"pad:righty+", "R stick down"},
      {"pad:lefttrigger+", "LT"},      {"pad:righttrigger+", "RT"},
      {"pad:leftshoulder", "LB"},      {"pad:rightshoulder", "RB"},
      {"pad:leftstick", "L3"},         {"pad:rightstick", "R3"},
      {"pad:dpup", "D-pad up"},        {"pad:dpdown", "D-pad down"},
      {"pad:dpleft", "D-pad left"},    {"pad:dpright", "D-pad right"},
      {"mouse:left", "Left click"},    {"mouse:right", "Right click"},
      {"mouse:middle", "Middle click"}};
  if (const auto known = kLabels.find(input); known != kLabels.end()) return known->second;
  if (std::string typed = device_of(input) == "key" ? typed_by(input) : ""; !typed.empty()) return typed;
  std::string name = name_on_device(input);
  if (!name.empty() && name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

std::optional<std::string> find_key_in_layout(const std::string& typed) {
  const SDL_Keycode code = SDL_GetKeyFromName(name_on_device(typed).c_str());
  const SDL_Scancode position = code == SDLK_UNKNOWN ? SDL_SCANCODE_UNKNOWN : SDL_GetScancodeFromKey(code);
  if (position == SDL_SCANCODE_UNKNOWN) return std::nullopt;
  return key_at(position);
}

Bindings with_keys_by_position(const Bindings& by_letter, const KeyFinder& find_key) {
  const Bindings defaults = default_bindings();
  Bindings bindings;
  std::vector<Action> chosen;
  for (const ActionInfo& each : kActions) {
    std::vector<std::string> inputs = by_letter.inputs(each.action);
    if (each.action == Action::zoom_in) std::erase(inputs, "key:+");  // a default then, and no position's name
    if (keys_among(inputs) == keys_among(defaults.inputs(each.action))) {
      bindings.set(each.action, std::move(inputs));
    } else {
      chosen.push_back(each.action);
    }
  }
  // These come last, so that a chosen key wins over a default in the same position.
  for (const Action action : chosen) {
    for (const std::string& input : by_letter.inputs(action))
      bindings.add(action, device_of(input) == "key" ? find_key(input).value_or(input) : input);
  }
  return bindings;
}

}  // namespace ortholap::app
