#include "tile_server/pictures.hpp"

#include <stb_image_write.h>
#include <zlib.h>

#include <vector>

namespace ortholap::test {
namespace {

std::vector<std::uint8_t> rgba_of(int side_px, const PixelColour& colour) {
  std::vector<std::uint8_t> rgba;
  for (int i = 0; i < side_px * side_px; ++i) {
    const std::uint32_t pixel = colour(i % side_px, i / side_px);
    for (const unsigned shift : {16U, 8U, 0U, 24U}) rgba.push_back(static_cast<std::uint8_t>(pixel >> shift));
  }
  return rgba;
}

void append_to_string(void* text, void* data, int size) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
}

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

std::string png_chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

}  // namespace

std::string png_of(int side_px, const PixelColour& colour) {
  std::string file;
  stbi_write_png_to_func(append_to_string, &file, side_px, side_px, 4, rgba_of(side_px, colour).data(), 4 * side_px);
  return file;
}

std::string jpeg_of(int side_px, const PixelColour& colour) {
  constexpr int kQuality = 90;
  std::string file;
  stbi_write_jpg_to_func(append_to_string, &file, side_px, side_px, 4, rgba_of(side_px, colour).data(), kQuality);
  return file;
}

std::string flat_png(int side_px, std::uint32_t colour, std::size_t surplus_bytes) {
  // One bit a pixel, all of them the first colour of the palette. Each row starts with a filter byte.
  const auto side = static_cast<std::size_t>(side_px);
  const std::vector<Bytef> rows(side * (1 + (side + 7) / 8) + surplus_bytes);
  uLongf size = compressBound(rows.size());
  std::string deflated(size, '\0');
  compress2(reinterpret_cast<Bytef*>(deflated.data()), &size, rows.data(), rows.size(), Z_BEST_SPEED);
  deflated.resize(size);
  return "\x89PNG\r\n\x1a\n" + png_chunk("IHDR", big_endian(side) + big_endian(side) + std::string{1, 3, 0, 0, 0}) +
         png_chunk("PLTE", big_endian(colour).substr(1)) + png_chunk("tRNS", big_endian(colour).substr(0, 1)) +
         png_chunk("IDAT", deflated) + png_chunk("IEND", "");
}

std::uint32_t colour_of(geo::TileId tile) {
  const auto channel = [](int number) { return static_cast<std::uint32_t>(number) & 255U; };
  return 0xff000000U | (channel(tile.x * 37) << 16U) | (channel(tile.y * 59) << 8U) | channel(tile.z * 10);
}

std::string generated_tile(geo::TileId tile) { return flat_png(geo::kTilePixels, colour_of(tile)); }

}  // namespace ortholap::test
