#include "view/camera/camera.hpp"

#include <algorithm>
#include <cmath>

#include "view/camera/lens.hpp"

namespace ortholap::view {
namespace {

constexpr double kNearestDepth = 0.1;  // of the depth at the middle of the frame; well below its bottom edge

// A point, or a step, as the eye measures it. Sizes are in pixels at the depth of the middle of the frame.
struct EyeVector {
  double right = 0.0;
  double down = 0.0;
  double depth = 0.0;  // as a share of that depth
};

EyeVector to_eye(const Camera& camera, geo::Vec2 offset, double height_m) {
  const double right = dot(offset, geo::right_of(camera.up)) / camera.metres_per_pixel;
  const double ahead = dot(offset, camera.up) / camera.metres_per_pixel;
  if (camera.view != View::chase) return {right, -ahead, 0.0};
  const double height = height_m / camera.metres_per_pixel;
  return {right, -ahead * kChaseSin - height * kChaseCos,
          (ahead * kChaseCos - height * kChaseSin) / (kChaseFocalHeights * camera.size.height)};
}

}  // namespace

std::optional<Projected> Camera::project(geo::Vec2 ground, double height_m) const {
  const EyeVector point = to_eye(*this, ground - centre, height_m);
  const double depth = 1.0 + point.depth;
  if (depth < kNearestDepth) return std::nullopt;
  const Lens lens(*this);
  if (depth > 1.0 && lens.level_of(ground - centre).y < lens.far_row()) return std::nullopt;

  const draw::Point level{point.right / depth, point.down / depth};
  const draw::Point at = lens.to_pixel(level);
  const auto step = [&](geo::Vec2 metre) {
    const EyeVector change = to_eye(*this, metre, 0.0);
    const draw::Point moved = lens.to_pixel({level.x + (change.right - level.x * change.depth) / depth,
                                             level.y + (change.down - level.y * change.depth) / depth});
    return draw::Point{moved.x - at.x, moved.y - at.y};
  };
  return Projected{at, step({1.0, 0.0}), step({0.0, 1.0}), 1.0 / (metres_per_pixel * depth)};
}

std::optional<geo::Vec2> Camera::ground_at(draw::Point pixel) const {
  const Lens lens(*this);
  const draw::Point level = lens.to_level(pixel);
  if (level.y < lens.far_row()) return std::nullopt;
  return centre + lens.offset_at(level);
}

double Camera::haze_at(draw::Point pixel) const {
  const Lens lens(*this);
  return lens.haze_at(lens.to_level(pixel).y);
}

double screen_scale(draw::Size screen) {
  // The instruments are laid out to fit 1200 x 880 of their own units.
  return std::min({screen.width / 1200.0, screen.height / 880.0, std::max(screen.height / 1080.0, 0.8)});
}

}  // namespace ortholap::view
