#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "draw/shapes.hpp"

namespace ortholap::app {

// Something that the player or the desktop did.
struct Input {
  enum class Kind : std::uint8_t {
    change,  // of a key, button or axis
    repeat,  // it is still held, so a menu should move again
    tilt,    // of the pad; `level` runs from -1 to 1, positive to the left
    text,    // typed or pasted
    pointer,
    wheel,         // `level` is positive upwards
    pinch,         // two fingers round `at`: `level` is how many times further apart they are than at the last one
    dropped_file,  // `name` is its path
    pad_found,
    pad_lost,
    focus_lost,
    exposed,
    quit,
    finger,       // down, moved or, at a `level` of 0, lifted. Gestures makes the mouse's inputs and pinches of these
    composition,  // what an input method has not yet made into text
  };
  enum class Touch : std::uint8_t { none, tap, drag };

  Kind kind = Kind::exposed;
  std::string name;  // as in the bindings; or the text
  double level = 0.0;
  bool pressed = false;  // it has just gone down
  draw::Point at;        // the pointer, in pixels of the frame
  draw::Point moved;     // of a pinch: how far `at` has come since the last one
  bool command = false;  // Ctrl or Cmd is held with this key
  bool shift = false;
  char letter = 0;            // 'a' to 'z': what this key is called in a shortcut
  int pad = 0;                // which one: each takes the lowest free number when it is plugged in
  Touch touch = Touch::none;  // what a finger did, when it stands in for the mouse
  std::int64_t finger = 0;
  bool touch_began = false;  // that finger has just landed

  bool is_press(const std::string& input) const { return pressed && name == input; }
  // Shortcuts go by the layout's letter, as in other programs, and by position where it has no Latin ones.
  bool is_shortcut(char named) const { return command && letter == named; }
  // False for releases and for the steady stream from sticks and sensors.
  bool matters_to_menus() const { return kind == Kind::change ? pressed : kind != Kind::tilt && kind != Kind::finger; }
};

inline bool is_any(const std::string& input, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), input) != names.end();
}

}  // namespace ortholap::app
