#include "geo/mercator.hpp"

#include <algorithm>
#include <cmath>

#include "geo/units.hpp"

namespace ortholap::geo {
namespace {

// WGS84
constexpr double kEquatorRadiusM = 6'378'137.0;
constexpr double kFlattening = 1.0 / 298.257223563;
constexpr double kEccentricitySquared = kFlattening * (2.0 - kFlattening);
constexpr double kEquatorM = 2.0 * kPi * kEquatorRadiusM;

}  // namespace

MercatorPoint to_mercator(Wpos place) {
  return {place.lng_deg / 360.0 + 0.5, 0.5 - std::asinh(std::tan(deg_to_rad(place.lat_deg))) / (2.0 * kPi)};
}

Wpos from_mercator(MercatorPoint point) {
  return {rad_to_deg(std::atan(std::sinh((0.5 - point.y) * 2.0 * kPi))),
          std::remainder((point.x - 0.5) * 360.0, 360.0)};
}

// Web Mercator spreads latitude as if on a sphere, so a pixel spans the same angle, times cos(lat), both ways.
// On the ellipsoid that angle covers different ground:
//   east-west    N cos(lat),  N = a / sqrt(w)                w = 1 - e^2 sin^2(lat)
//   north-south  M cos(lat),  M = a (1 - e^2) / w^(3/2)
PixelSize pixel_size(double lat_deg, int zoom) {
  const double lat_rad = deg_to_rad(lat_deg);
  const double w = 1.0 - kEccentricitySquared * std::sin(lat_rad) * std::sin(lat_rad);
  const double east_west_m = std::ldexp(kEquatorM / kTilePixels, -zoom) * std::cos(lat_rad) / std::sqrt(w);
  return {east_west_m, east_west_m * (1.0 - kEccentricitySquared) / w};
}

TileId tile_at(MercatorPoint point, int zoom) {
  const double count = std::ldexp(1.0, zoom);
  const auto index = [count](double share) { return static_cast<int>(std::clamp(share * count, 0.0, count - 1.0)); };
  return {zoom, index(point.x - std::floor(point.x)), index(point.y)};
}

MercatorPoint point_in(TileId tile, double share_east, double share_south) {
  return {std::ldexp(tile.x + share_east, -tile.z), std::ldexp(tile.y + share_south, -tile.z)};
}

std::string quadkey(TileId tile) {
  std::string key;
  for (int bit = tile.z - 1; bit >= 0; --bit) {
    key += static_cast<char>('0' + ((tile.x >> bit) & 1) + 2 * ((tile.y >> bit) & 1));
  }
  return key;
}

Epsg3857Box epsg3857_box(TileId tile) {
  const MercatorPoint south_west = point_in(tile, 0.0, 1.0);
  const MercatorPoint north_east = point_in(tile, 1.0, 0.0);
  return {(south_west.x - 0.5) * kEquatorM, (0.5 - south_west.y) * kEquatorM, (north_east.x - 0.5) * kEquatorM,
          (0.5 - north_east.y) * kEquatorM};
}

MercatorPatch::MercatorPatch(const LocalFrame& frame, Vec2 centre) : centre_(centre) {
  const Wpos place = frame.to_wpos(centre);
  const PixelSize pixel = pixel_size(place.lat_deg, 0);
  const Vec2 north = frame.direction(centre, Heading{0.0});
  mercator_centre_ = geo::to_mercator(place);
  x_axis_m_ = right_of(north) * (pixel.east_west_m * kTilePixels);
  y_axis_m_ = -north * (pixel.north_south_m * kTilePixels);
}

MercatorPoint MercatorPatch::to_mercator(Vec2 point) const {
  const Vec2 from_centre = point - centre_;
  return {mercator_centre_.x + dot(from_centre, x_axis_m_) / dot(x_axis_m_, x_axis_m_),
          mercator_centre_.y + dot(from_centre, y_axis_m_) / dot(y_axis_m_, y_axis_m_)};
}

Vec2 MercatorPatch::to_local(MercatorPoint point) const {
  return centre_ + x_axis_m_ * std::remainder(point.x - mercator_centre_.x, 1.0) +
         y_axis_m_ * (point.y - mercator_centre_.y);
}

WideMercatorPatch::WideMercatorPatch(const LocalFrame& frame, Vec2 centre, double reach_m) {
  const MercatorPatch patch(frame, centre);
  centre_ = patch.to_mercator(centre);
  x_axis_m_ = patch.x_axis_m();
  y_axis_m_ = patch.y_axis_m();
  east_ = Vec2{y_axis_m_.y, -x_axis_m_.y} / cross(x_axis_m_, y_axis_m_);
  north_ = Vec2{-y_axis_m_.x, x_axis_m_.x} / cross(x_axis_m_, y_axis_m_);

  constexpr double kMostBend = 0.2;  // as a share of the reach; past that, a second-order term no longer helps
  const double sin_lat = std::tanh(2.0 * kPi * (0.5 - centre_.y));
  const double most = kMostBend * world_m() / reach_m;
  bend_per_unit_ = std::clamp(2.0 * kPi * sin_lat, -most, most);
}

Vec2 WideMercatorPatch::offset_at(MercatorPoint point) const {
  const Vec2 bent{point.x - centre_.x, point.y - centre_.y};
  const Vec2 flat = bent - bend(bent - bend(bent));
  return x_axis_m_ * flat.x + y_axis_m_ * flat.y;
}

}  // namespace ortholap::geo
