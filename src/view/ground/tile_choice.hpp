#pragma once

#include <array>
#include <optional>
#include <vector>

#include "view/ground/plane.hpp"

// Which tiles a camera needs. Pure functions: no queue, cache or thread.
namespace ortholap::view {

inline constexpr int kCoarsestZoom = 2;

// The zoom, with its fraction, at which a texel is as large as a pixel at the middle of the frame.
double exact_zoom(const Projection& projection);
// The nearest whole zoom, or `held` while that is nearly as good, so that a wavering scale does not flicker.
int steady_zoom(const Projection& projection, std::optional<int> held);

Rows all_rows(const Projection& projection, int zoom);
// The chase view's ground, from the bottom of the frame up to the haze, at ever coarser zooms.
std::vector<Rows> receding_rows(const Projection& projection);

// The level pixels of the corners of those rows, clockwise from the top left, with a margin all round.
std::array<draw::Point, 4> corners_of(const Projection& projection, const Rows& rows, double margin_px);
// The tiles at `zoom` that those rows touch. Their x runs on unbroken across the antimeridian.
std::vector<geo::TileId> tiles_under(const Projection& projection, const Rows& rows, int zoom, double margin_px);
std::vector<geo::TileId> tiles_round(geo::MercatorPoint centre, double radius_units, int zoom);

// From a point to the nearest part of a tile, in Mercator units, the short way round the Earth.
double distance_to(geo::TileId tile, geo::MercatorPoint point);

}  // namespace ortholap::view
