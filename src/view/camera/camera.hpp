#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "draw/shapes.hpp"
#include "geo/vec2.hpp"

namespace ortholap::view {

enum class View : std::uint8_t { heading, north, chase };
inline constexpr std::array<std::string_view, 3> kViewNames{"heading", "north", "chase"};

// Where a point of the world lands on the screen, and what a metre east and a metre north measure there.
struct Projected {
  draw::Point at;
  draw::Point east_px;
  draw::Point north_px;
  double pixels_per_metre = 0.0;  // across the screen
};

// One frame's view of the ground.
struct Camera {
  View view = View::heading;
  draw::Size size;
  geo::Vec2 centre;                // the ground at the middle of the frame
  geo::Vec2 up{0.0, 1.0};          // the direction on the ground that points up the screen
  double metres_per_pixel = 0.25;  // at the middle of the frame

  // Nothing for a point behind the eye or lost in the haze. The point may lie off the screen.
  std::optional<Projected> project(geo::Vec2 ground, double height_m = 0.0) const;
  // Nothing for the sky.
  std::optional<geo::Vec2> ground_at(draw::Point pixel) const;
};

}  // namespace ortholap::view
