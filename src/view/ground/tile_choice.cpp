#include "view/ground/tile_choice.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "tiles/reach.hpp"

namespace ortholap::view {
namespace {

constexpr double kHeldZoomRange = 0.55;
constexpr double kMostTexelsPerTap = std::numbers::sqrt2;  // bilinear filtering skips no texel up to here
constexpr int kMostTaps = 4;
constexpr int kRowSteps = 200;
constexpr double kFinestChaseTexelM = 0.04;  // at 300 km/h that is already 150 new tiles a second

int whole_zoom(double zoom) {
  return static_cast<int>(std::lround(std::clamp<double>(zoom, kCoarsestZoom, geo::kMaxZoom)));
}

double tiles_across(int zoom) { return static_cast<double>(std::int64_t{1} << zoom); }
int floor_of(double number) { return static_cast<int>(std::floor(number)); }

// The level pixel at the frame's bottom right corner, or beyond it when the picture leans.
draw::Point level_reach(const Projection& projection) {
  const draw::Size size = projection.size();
  const draw::Point right = projection.lens().to_level({1.0 * size.width, 1.0 * size.height});
  const draw::Point left = projection.lens().to_level({0.0, 1.0 * size.height});
  return {std::max(right.x, -left.x), std::max(right.y, left.y)};
}

}  // namespace

double exact_zoom(const Projection& projection) {
  return std::log2(projection.world_m() / (geo::kTilePixels * projection.lens().across_m(0.0)));
}

int steady_zoom(const Projection& projection, std::optional<int> held) {
  const double exact = exact_zoom(projection);
  return held && std::abs(exact - *held) < kHeldZoomRange ? *held : whole_zoom(exact);
}

Rows all_rows(const Projection& projection, int zoom) {
  const double reach = level_reach(projection).y;
  return {-reach, reach, zoom};
}

std::vector<Rows> receding_rows(const Projection& projection) {
  const Lens& lens = projection.lens();
  const double bottom = level_reach(projection).y;
  const double step = (bottom - lens.far_row()) / kRowSteps;
  // Ground nearer than the middle of the frame rushes past too fast to deserve finer tiles.
  const double finest_zoom = std::log2(projection.world_m() / (geo::kTilePixels * kFinestChaseTexelM));
  int zoom = whole_zoom(std::min(exact_zoom(projection), finest_zoom));
  // Prefetch stores nothing coarser than its base, and at any usual scale only the thickest haze would want it.
  const int coarsest = zoom > tiles::kBaseZoom + 4 ? tiles::kBaseZoom : kCoarsestZoom;
  const auto texel_m = [&] { return projection.world_m() / (geo::kTilePixels * tiles_across(zoom)); };
  const auto tap_m = [&] { return kMostTexelsPerTap * texel_m(); };

  std::vector<Rows> bands;
  for (int index = 0; index < kRowSteps; ++index) {
    const double top = bottom - (index + 1) * step;
    const double along_m = lens.along_m(top);
    while (zoom > coarsest && (texel_m() < lens.across_m(top) || tap_m() * kMostTaps < along_m)) --zoom;
    int taps = 1;
    while (taps < kMostTaps && tap_m() * taps < along_m) ++taps;
    if (bands.empty() || bands.back().zoom != zoom || bands.back().taps != taps)
      bands.push_back({top, top + step, zoom, taps});
    bands.back().top = top;
  }
  return bands;
}

std::array<draw::Point, 4> corners_of(const Projection& projection, const Rows& rows, double margin_px) {
  const double right = level_reach(projection).x + margin_px;
  const double top = rows.top - margin_px;
  const double bottom = rows.bottom + margin_px;
  return {{{-right, top}, {right, top}, {right, bottom}, {-right, bottom}}};
}

std::vector<geo::TileId> tiles_under(const Projection& projection, const Rows& rows, int zoom, double margin_px) {
  // The outline in tiles. Its sides bend a little on a wide view, so each is followed in a few pieces.
  constexpr int kPieces = 3;
  const auto corners = corners_of(projection, rows, margin_px);
  std::array<geo::Vec2, static_cast<std::size_t>(4) * kPieces> outline;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const geo::Vec2 from = projection.lens().offset_at(corners[i / kPieces]);
    const geo::Vec2 to = projection.lens().offset_at(corners[(i / kPieces + 1) % 4]);
    const geo::MercatorPoint point =
        projection.mercator_at(geo::mix(from, to, static_cast<double>(i % kPieces) / kPieces));
    outline[i] = geo::Vec2{point.x, point.y} * tiles_across(zoom);
  }
  const auto [north, south] =
      std::minmax_element(outline.begin(), outline.end(), [](geo::Vec2 a, geo::Vec2 b) { return a.y < b.y; });

  std::vector<geo::TileId> tiles;
  for (int y = floor_of(north->y); y <= floor_of(south->y); ++y) {
    double west = std::numeric_limits<double>::max();
    double east = -west;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const geo::Vec2 a = outline[i];
      const geo::Vec2 b = outline[(i + 1) % outline.size()];
      if (std::max(a.y, b.y) < y || std::min(a.y, b.y) > y + 1) continue;
      for (const geo::Vec2 end : {a, b}) {
        const double within = std::clamp<double>(end.y, y, y + 1);
        const double x = within == end.y ? end.x : geo::mix(a.x, b.x, (within - a.y) / (b.y - a.y));
        west = std::min(west, x);
        east = std::max(east, x);
      }
    }
    for (int x = floor_of(west); x <= floor_of(east); ++x) tiles.push_back({zoom, x, y});
  }
  return tiles;
}

std::vector<geo::TileId> tiles_round(geo::MercatorPoint centre, double radius_units, int zoom) {
  const auto index = [zoom](double units) { return floor_of(units * tiles_across(zoom)); };
  std::vector<geo::TileId> tiles;
  for (int y = index(centre.y - radius_units); y <= index(centre.y + radius_units); ++y) {
    for (int x = index(centre.x - radius_units); x <= index(centre.x + radius_units); ++x) {
      if (distance_to({zoom, x, y}, centre) <= radius_units) tiles.push_back({zoom, x, y});
    }
  }
  return tiles;
}

double distance_to(geo::TileId tile, geo::MercatorPoint point) {
  const double side = 1.0 / tiles_across(tile.z);
  const double round_earth = std::abs((tile.x + 0.5) * side - point.x);
  const double east = std::min(round_earth, std::abs(1.0 - round_earth)) - side / 2.0;
  const double south = std::abs((tile.y + 0.5) * side - point.y) - side / 2.0;
  return length(geo::Vec2{std::max(east, 0.0), std::max(south, 0.0)});
}

}  // namespace ortholap::view
