#include "view/camera/lens.hpp"

#include <cmath>

namespace ortholap::view {
namespace {

// In depths of the middle of the frame, which is about 40 m away: clear to 120 m, and nothing beyond 1.4 km.
constexpr double kClearDepth = 3.0;
constexpr double kFarDepth = 32.0;

}  // namespace

Lens::Lens(const Camera& camera)
    : middle_{camera.size.width / 2.0, camera.size.height / 2.0},
      metres_per_pixel_(camera.metres_per_pixel),
      right_m_(geo::right_of(camera.up) * camera.metres_per_pixel),
      down_m_(camera.up * -camera.metres_per_pixel) {
  if (camera.view != View::chase) return;
  lean_ = {std::cos(camera.lean_rad), std::sin(camera.lean_rad)};
  down_m_ = down_m_ / kChaseSin;
  widening_per_row_ = kChaseCos / (kChaseSin * kChaseFocalHeights * camera.size.height);
  far_row_ = (1.0 / kFarDepth - 1.0) / widening_per_row_;
}

draw::Point Lens::level_of(geo::Vec2 offset) const {
  const double x = dot(offset, right_m_) / dot(right_m_, right_m_);
  const double y = dot(offset, down_m_) / dot(down_m_, down_m_);
  const double depth = 1.0 - y * widening_per_row_;
  return {x / depth, y / depth};
}

double Lens::along_m(double row) const { return length(down_m_) * depth_at(row) * depth_at(row); }

double Lens::haze_at(double row) const {
  const double nearness = 1.0 + row * widening_per_row_;
  const double share = std::clamp((1.0 / kClearDepth - nearness) / (1.0 / kClearDepth - 1.0 / kFarDepth), 0.0, 1.0);
  return share * share * share;
}

}  // namespace ortholap::view
