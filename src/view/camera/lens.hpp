#pragma once

#include <algorithm>

#include "view/camera/camera.hpp"

namespace ortholap::view {

// The chase view looks down by 22 degrees: enough to read the next corner, with some sky left.
inline constexpr double kChaseSin = 0.37460659341591201;
inline constexpr double kChaseCos = 0.92718385456678742;
inline constexpr double kChaseFocalHeights = 0.9;  // the focal length in frame heights: 58 degrees from top to bottom

// A camera's geometry, worked out once. "Level" pixels count from the middle of the frame, with the lean taken out,
// so that the ground along one level row is all at one depth. Looking straight down is the case of no perspective.
class Lens {
 public:
  explicit Lens(const Camera& camera);

  draw::Point to_level(draw::Point pixel) const {
    const double x = pixel.x - middle_.x;
    const double y = pixel.y - middle_.y;
    return {x * lean_.x + y * lean_.y, y * lean_.x - x * lean_.y};
  }
  draw::Point to_pixel(draw::Point level) const {
    return {middle_.x + level.x * lean_.x - level.y * lean_.y, middle_.y + level.y * lean_.x + level.x * lean_.y};
  }

  // From the camera's centre to the ground there. Rows beyond the haze see the ground at its far end.
  geo::Vec2 offset_at(draw::Point level) const {
    const double y = std::max(level.y, far_row_);
    return (right_m_ * level.x + down_m_ * y) * depth_at(y);
  }
  draw::Point level_of(geo::Vec2 offset) const;

  // The ground that a pixel of that row covers.
  double across_m(double row) const { return metres_per_pixel_ * depth_at(row); }
  double along_m(double row) const;

  double haze_at(double row) const;
  double far_row() const { return far_row_; }  // where the haze hides everything; far off the screen when looking down
  double horizon_row() const { return -1.0 / widening_per_row_; }  // chase view only

 private:
  // As a multiple of the depth at the middle of the frame.
  double depth_at(double row) const { return 1.0 / (1.0 + row * widening_per_row_); }

  draw::Point middle_;
  geo::Vec2 lean_{1.0, 0.0};
  double metres_per_pixel_;
  geo::Vec2 right_m_;  // the ground that a step of one pixel crosses at the middle of the frame
  geo::Vec2 down_m_;
  double widening_per_row_ = 0.0;
  double far_row_ = -1e9;
};

}  // namespace ortholap::view
