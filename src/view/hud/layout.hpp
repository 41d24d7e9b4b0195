#pragma once

#include "draw/canvas.hpp"

namespace ortholap::view {

// The touch controls keep this much of the foot of the screen.
inline constexpr double kTouchControlsPoints = 96.0;

// A part of the screen, in units of its own.
struct HudZone {
  double scale = 1.0;  // pixels to the unit
  draw::Rect area;
};

// Where the instruments go on a screen of that size. On a desktop all four zones are the whole of it.
struct HudLayout {
  bool compact = false;  // the panels leave out what matters least
  HudZone upper;         // its top corners: the order and the times
  HudZone lower;         // its bottom corners: the map and the dashboard
  HudZone notices;       // the middle of its top: the lights and toasts
  HudZone verdicts;      // the middle of its foot: the banner and the coach
};

HudLayout hud_layout(draw::Size screen, const draw::Viewing& viewing, int credits_height_px = 0);

}  // namespace ortholap::view
