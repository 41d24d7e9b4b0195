#pragma once

#include <vector>

#include "geo/mercator.hpp"
#include "view/camera/lens.hpp"
#include "view/paint/texture.hpp"

namespace ortholap::view {

// The map between a camera's level pixels and Mercator.
class Projection {
 public:
  Projection(const Camera& camera, const geo::LocalFrame& frame);

  const Lens& lens() const { return lens_; }
  draw::Size size() const { return size_; }
  double world_m() const { return patch_.world_m(); }

  // Offsets are in metres from the ground at the middle of the frame.
  geo::MercatorPoint mercator_at(geo::Vec2 offset_m) const { return patch_.mercator_at(offset_m); }
  geo::Vec2 offset_at(geo::MercatorPoint point) const { return patch_.offset_at(point); }

 private:
  Lens lens_;
  draw::Size size_;
  geo::WideMercatorPatch patch_;
};

// Level rows that are drawn from one zoom.
struct Rows {
  double top = 0.0;
  double bottom = 0.0;
  int zoom = 0;
  int taps = 1;  // samples down each pixel: far ground is foreshortened, and one would make it shimmer
};

// What is drawn for one tile: its own texture, or a part of an ancestor's.
struct Cell {
  const Texture* texture = nullptr;
  int coarser = 0;  // by how many zooms
};

// Some rows and the tiles under them. Places in it are in texels from the corner of its first cell.
struct Band {
  Rows rows;
  bool sky = false;
  int first_x = 0;  // the tile numbers of the first cell
  int first_y = 0;
  int width = 0;  // in cells
  int height = 0;
  std::vector<Cell> cells;

  geo::Vec2 corner() const { return geo::Vec2{1.0 * first_x, 1.0 * first_y} * geo::kTilePixels; }
  geo::Vec2 texel_at(geo::MercatorPoint point) const {
    return geo::Vec2{point.x, point.y} * static_cast<double>(std::int64_t{geo::kTilePixels} << rows.zoom) - corner();
  }
  // An empty cell for one outside the band.
  Cell cell(int column, int row) const {
    return column >= 0 && column < width && row >= 0 && row < height ? cells[row * width + column] : Cell{};
  }
};

// All that a back end needs to draw a frame's ground. It borrows its textures.
struct GroundPlane {
  Projection projection;
  std::vector<Band> bands;  // from the bottom of the frame up
  bool perspective = false;
  geo::Vec2 sky_texel;  // in the ring, at the middle of the frame
  double sky_texels_per_pixel = 0.0;

  const Band& band_at(double level_row) const;
  geo::Vec2 texel_at(const Band& band, draw::Point level) const {
    if (band.sky) return sky_texel + geo::Vec2{level.x, level.y} * sky_texels_per_pixel - band.corner();
    return band.texel_at(projection.mercator_at(projection.lens().offset_at(level)));
  }
};

// How far down its pixel a tap samples, from the middle.
constexpr double tap_offset(int tap, int taps) { return (tap + 0.5) / taps - 0.5; }

}  // namespace ortholap::view
