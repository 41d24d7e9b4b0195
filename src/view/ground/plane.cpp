#include "view/ground/plane.hpp"

#include <algorithm>
#include <cmath>

#include "geo/units.hpp"

namespace ortholap::view {
namespace {

constexpr double kMostBend = 0.2;  // as a share of the view's size; past that, a second-order term no longer helps

}  // namespace

Projection::Projection(const Camera& camera, const geo::LocalFrame& frame) : lens_(camera), size_(camera.size) {
  const geo::MercatorPatch patch(frame, camera.centre);
  centre_ = patch.to_mercator(camera.centre);
  x_axis_m_ = patch.x_axis_m();
  y_axis_m_ = patch.y_axis_m();
  east_ = geo::Vec2{y_axis_m_.y, -x_axis_m_.y} / cross(x_axis_m_, y_axis_m_);
  north_ = geo::Vec2{-y_axis_m_.x, x_axis_m_.x} / cross(x_axis_m_, y_axis_m_);

  const double sin_lat = std::tanh(2.0 * geo::kPi * (0.5 - centre_.y));
  const double reach_m = length(lens_.offset_at({size_.width / 2.0, -size_.height / 2.0}));
  const double most = kMostBend * world_m() / reach_m;
  bend_per_unit_ = std::clamp(2.0 * geo::kPi * sin_lat, -most, most);
}

geo::Vec2 Projection::offset_at(geo::MercatorPoint point) const {
  const geo::Vec2 bent{point.x - centre_.x, point.y - centre_.y};
  const geo::Vec2 flat = bent - bend(bent - bend(bent));
  return x_axis_m_ * flat.x + y_axis_m_ * flat.y;
}

const Band& GroundPlane::band_at(double level_row) const {
  return *std::find_if(bands.begin(), bands.end() - 1, [&](const Band& band) { return level_row >= band.rows.top; });
}

}  // namespace ortholap::view
