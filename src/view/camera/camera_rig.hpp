#pragma once

#include <optional>

#include "view/camera/camera.hpp"

namespace ortholap::view {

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

// Eases the camera after a car.
class CameraRig {
 public:
  Camera follow(const CameraTarget& target, const CameraOptions& options, double elapsed_s);
  // The next frame jumps to its target, as after a restart.
  void cut();
};

}  // namespace ortholap::view
