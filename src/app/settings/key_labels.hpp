#pragma once

#include <functional>
#include <optional>
#include <string>

#include "app/settings/bindings.hpp"

// A key is named by its position: "key:W" lies where a US keyboard has its W, whatever is printed on it.
namespace ortholap::app {

// The input at that SDL scancode. SDL has no name for some, such as the key beside a European left Shift: "key:#100".
std::string key_at(int scancode);

// What the player calls an input. For a key it is what their layout types there, once the window is open.
std::string key_label(const std::string& input);

// From a key named by what it types, to its position. Nothing if no key types that.
using KeyFinder = std::function<std::optional<std::string>(const std::string& typed)>;
std::optional<std::string> find_key_in_layout(const std::string& typed);

// Release 1 named keys by what they type. Those that the player chose stay under the same fingers, and an action that
// still had its first keys gets their positions.
Bindings with_keys_by_position(const Bindings& by_letter, const KeyFinder& find_key);

}  // namespace ortholap::app
