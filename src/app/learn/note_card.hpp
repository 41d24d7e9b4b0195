#pragma once

#include <string>

#include "app/menu/menu_canvas.hpp"
#include "learn/guide.hpp"

namespace ortholap::app {

inline constexpr draw::Colour kNoteCardColour{0x151b25};
inline constexpr double kNoteHeight = 186.0;

// A corner's name, braking, gear, speeds and advice, from the top of `area`.
void draw_note(MenuCanvas& menu, draw::Rect area, const learn::CornerNote& note, bool mph);

// A figure over its label, from `left`.
void draw_figure(MenuCanvas& menu, draw::Point left, const std::string& label, const std::string& value);

// Tall for braking, half that for a lift, and a dot for flat out.
void draw_pedal_mark(MenuCanvas& menu, draw::Point left, learn::Pedals pedals);

}  // namespace ortholap::app
