#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "geo/local_frame.hpp"

namespace ortholap::geo {

inline constexpr int kTilePixels = 256;
inline constexpr int kMaxZoom = 24;

// Web Mercator on the unit square: x grows east from the antimeridian, y grows south from the northern edge.
struct MercatorPoint {
  double x = 0.0;
  double y = 0.0;
};

MercatorPoint to_mercator(Wpos place);
Wpos from_mercator(MercatorPoint point);  // x may lie outside [0, 1): the world repeats

struct PixelSize {
  double east_west_m = 0.0;
  double north_south_m = 0.0;  // up to 0.67% less: Web Mercator is not conformal on the ellipsoid
};

// The ground that one pixel of a 256 px tile covers.
PixelSize pixel_size(double lat_deg, int zoom);

// Row 0 is in the north.
struct TileId {
  int z = 0;
  int x = 0;
  int y = 0;

  constexpr TileId ancestor(int zoom) const { return {zoom, x >> (z - zoom), y >> (z - zoom)}; }  // zoom <= z
  constexpr TileId parent() const { return ancestor(z - 1); }
  constexpr TileId wrapped() const { return {z, x & ((1 << z) - 1), y}; }  // across the antimeridian
  constexpr bool on_map() const { return y >= 0 && y < (1 << z); }
  constexpr int tms_row() const { return (1 << z) - 1 - y; }

  friend constexpr auto operator<=>(TileId, TileId) = default;
};

TileId tile_at(MercatorPoint point, int zoom);
inline TileId tile_at(Wpos place, int zoom) { return tile_at(to_mercator(place), zoom); }
// A point of the tile: (0, 0) is its north-west corner and (1, 1) its south-east.
MercatorPoint point_in(TileId tile, double share_east, double share_south);
std::string quadkey(TileId tile);

struct Epsg3857Box {
  double x_min_m = 0.0;
  double y_min_m = 0.0;
  double x_max_m = 0.0;
  double y_max_m = 0.0;
};

Epsg3857Box epsg3857_box(TileId tile);

// The linear map between local metres and Mercator round one point, exact there on the ellipsoid. It strays by about
// 1 mm at 100 m and 10 cm at 1 km (at 52 degrees), so make one for each tile painted.
class MercatorPatch {
 public:
  MercatorPatch(const LocalFrame& frame, Vec2 centre);

  // x runs on unbroken across the antimeridian, so it may leave [0, 1).
  MercatorPoint to_mercator(Vec2 point) const;
  // Takes the copy of the world that is nearest the centre.
  Vec2 to_local(MercatorPoint point) const;

  // The local vectors that one unit of Mercator x, and of y, covers.
  Vec2 x_axis_m() const { return x_axis_m_; }
  Vec2 y_axis_m() const { return y_axis_m_; }

 private:
  Vec2 centre_;
  MercatorPoint mercator_centre_;
  Vec2 x_axis_m_;
  Vec2 y_axis_m_;
};

// The same map with its second-order term. Mercator's scale grows towards the poles, so without that term a view some
// kilometres wide strays by pixels at its corners. Offsets are in metres from the centre.
class WideMercatorPatch {
 public:
  WideMercatorPatch(const LocalFrame& frame, Vec2 centre, double reach_m);

  // x runs on unbroken across the antimeridian.
  MercatorPoint mercator_at(Vec2 offset_m) const {
    const Vec2 flat = east_ * offset_m.x + north_ * offset_m.y;
    const Vec2 bent = flat + bend(flat);
    return {centre_.x + bent.x, centre_.y + bent.y};
  }
  Vec2 offset_at(MercatorPoint point) const;
  double world_m() const { return length(x_axis_m_); }  // the length of the parallel through the centre

 private:
  Vec2 bend(Vec2 flat) const {
    return Vec2{-flat.x * flat.y, (flat.x * flat.x - flat.y * flat.y) / 2.0} * bend_per_unit_;
  }

  MercatorPoint centre_;
  Vec2 x_axis_m_;
  Vec2 y_axis_m_;
  Vec2 east_;  // the Mercator that a metre along each local axis covers
  Vec2 north_;
  double bend_per_unit_ = 0.0;
};

}  // namespace ortholap::geo

template <>
struct std::hash<ortholap::geo::TileId> {
  std::size_t operator()(ortholap::geo::TileId tile) const noexcept {
    const auto bits = [](int number) { return static_cast<std::uint64_t>(static_cast<std::uint32_t>(number)); };
    return std::hash<std::uint64_t>{}((bits(tile.z) << 56U) ^ (bits(tile.x) << 28U) ^ bits(tile.y));
  }
};
