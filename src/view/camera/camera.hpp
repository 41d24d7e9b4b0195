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

// The car to follow, at the moment of the frame.
struct CameraTarget {
  geo::Pose pose;
  geo::Vec2 velocity_mps;
  double steer = 0.0;  // -1 to 1, positive to the left
  bool out_of_control = false;
  double braking_distance_m = 0.0;  // to a stop
  double car_length_m = 5.5;
  geo::Vec2 north{0.0, 1.0};  // true north at the car
};

struct CameraOptions {
  View view = View::heading;
  draw::Size size;
  double zoom = 1.0;                             // the player's own: above 1 is closer
  std::optional<double> fixed_metres_per_pixel;  // --scale
};

// What the rig carries from one frame to the next. It travels with the camera, so that later frames can be foreseen.
struct CameraMotion {
  CameraTarget target;
  CameraOptions options;
  double turn_radps = 0.0;
  double zoom_rate_per_s = 0.0;  // of the logarithm of the scale
  geo::Vec2 lead;                // from the car to the middle of the frame, as a share of the frame
  geo::Vec2 lead_rate_per_s;
  double lean_rate_radps = 0.0;
};

// One frame's view of the ground.
struct Camera {
  View view = View::heading;
  draw::Size size;
  geo::Vec2 centre;                // the ground at the middle of the frame
  geo::Vec2 up{0.0, 1.0};          // the direction on the ground that points up the screen
  double metres_per_pixel = 0.25;  // at the middle of the frame, across it
  double lean_rad = 0.0;           // chase view only: positive turns the picture clockwise, as leaning left does
  CameraMotion motion;

  // Nothing for a point behind the eye or lost in the haze. The point may lie off the screen.
  std::optional<Projected> project(geo::Vec2 ground, double height_m = 0.0) const;
  // Nothing for the sky.
  std::optional<geo::Vec2> ground_at(draw::Point pixel) const;
  // How much of what lies there the haze hides, from 0 to 1.
  double haze_at(draw::Point pixel) const;
};

// How large marks and instruments are drawn: 1 at 1080p. They shrink less than the screen does, to stay legible.
double screen_scale(draw::Size screen);

}  // namespace ortholap::view
