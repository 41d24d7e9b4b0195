#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "draw/shapes.hpp"
#include "geo/units.hpp"
#include "render/vec3.hpp"

namespace ortholap::view {

using render::at_height;
using render::Vec3;

// `trackside` is for replays, so no flag or setting names it.
enum class View : std::uint8_t { heading, north, chase, high, cockpit, trackside };
inline constexpr std::array<std::string_view, 5> kViewNames{"heading", "north", "chase", "high", "cockpit"};

// These look straight down on a level plane. The others see the hills.
constexpr bool is_from_above(View view) { return view == View::heading || view == View::north; }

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

  // The views from above use none of these.
  double height_m = 0.0;     // of the ground under it
  geo::Vec2 rise_per_m;      // the ground's gradient
  Vec3 seat{0.0, 0.0, 1.0};  // the driver's eye, in the car
  double headroom_m = 1e9;   // under a bridge or in a tunnel, and on the way there
  Vec3 post;                 // the trackside camera that is watching
};

struct CameraOptions {
  View view = View::heading;
  draw::Size size;
  double zoom = 1.0;                             // the player's own: above 1 is closer
  std::optional<double> fixed_metres_per_pixel;  // --scale
  bool steady = false;  // for players whom motion makes ill: it never rolls, and pitches and zooms slowly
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
  double down_rate_radps = 0.0;
  double boom_share = 1.0;  // of the way back to where the eye would be, were nothing in between
};

// One frame's view.
struct Camera {
  View view = View::heading;
  draw::Size size;
  geo::Vec2 centre;                // the point that the middle of the frame looks at
  geo::Vec2 up{0.0, 1.0};          // the direction on the map that points up the screen
  double metres_per_pixel = 0.25;  // at that point
  double lean_rad = 0.0;           // positive turns the picture clockwise, as leaning left does
  CameraMotion motion;
  double centre_height_m = 0.0;
  double down_rad = geo::kPi / 2.0;  // below the level
  double focal_heights = 0.0;        // the focal length in frame heights; 0 for no perspective

  bool from_above() const { return is_from_above(view); }
  // Nothing for a point behind the eye or lost in the haze. The point may lie off the screen.
  std::optional<Projected> project(geo::Vec2 ground, double height_m = 0.0) const;
  // On the level of the car. Nothing for the sky.
  std::optional<geo::Vec2> ground_at(draw::Point pixel) const;
};

// How large marks and instruments are drawn: 1 at 1080p. They shrink less than the screen does, to stay legible.
double screen_scale(draw::Size screen);

}  // namespace ortholap::view
