#pragma once

#include <cstdint>

#include "view/paint/texture.hpp"

namespace ortholap::view {

// The chase view's sky is a ring of tiles, which runs clockwise round the compass.
inline constexpr int kSkyZoom = 4;
inline constexpr int kSkyTiles = 1 << kSkyZoom;
inline constexpr int kSkyHorizonTexel = 216;
inline constexpr std::uint32_t kHazeRgb = 0xbbd0dd;  // the sky at the horizon, into which the ground fades

// Tile `index` of the ring, wrapped. Each is painted when it is first needed. A town has towers for hills.
const Texture& sky_tile(int index, bool town);

}  // namespace ortholap::view
