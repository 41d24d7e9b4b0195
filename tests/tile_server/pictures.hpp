#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "geo/mercator.hpp"

// Picture files for tests. Colours are 0xAARRGGBB, not premultiplied.
namespace ortholap::test {

using PixelColour = std::function<std::uint32_t(int x, int y)>;

std::string png_of(int side_px, const PixelColour& colour);
std::string jpeg_of(int side_px, const PixelColour& colour);

// All one colour, and cheap to make at any size. A surplus is data past the last row, as in a decompression bomb.
std::string flat_png(int side_px, std::uint32_t colour, std::size_t surplus_bytes = 0);

// An opaque colour that tells a tile from its neighbours and its ancestors.
std::uint32_t colour_of(geo::TileId tile);
// A 256 px PNG of that colour.
std::string generated_tile(geo::TileId tile);

}  // namespace ortholap::test
