#include "land/terrain/height_tile.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>

#include "land/photo/picture.hpp"

namespace ortholap::land {
namespace {

constexpr float kNoHeight = std::numeric_limits<float>::quiet_NaN();
constexpr float kDeepestM = -11'500.0F;
constexpr float kHighestM = 9'000.0F;

// Each takes R*65536 + G*256 + B. All bits off is how some writers mark a hole.
float terrarium_m(std::int32_t code) { return code == 0 ? kNoHeight : static_cast<float>(code / 256.0 - 32768.0); }
float terrain_rgb_m(std::int32_t code) { return code == 0 ? kNoHeight : static_cast<float>(code / 10.0 - 10000.0); }
float gsi_m(std::int32_t code) {
  constexpr std::int32_t kSignBit = 1 << 23;
  return code == kSignBit ? kNoHeight : static_cast<float>((code > kSignBit ? code - 2 * kSignBit : code) / 100.0);
}

tiles::Decoded unusable_heights(std::string problem) { return {.problem = std::move(problem), .lasting = true}; }

tiles::Decoded decode_heights(std::string_view bytes, const tiles::TileContext& context) {
  const std::string_view encoding = context.encoding.empty() ? "terrarium" : context.encoding;
  float (*height_m)(std::int32_t) = nullptr;
  if (encoding == "terrarium") height_m = terrarium_m;
  if (encoding == "terrain-rgb" || encoding == "mapbox") height_m = terrain_rgb_m;
  if (encoding == "gsi") height_m = gsi_m;
  if (height_m == nullptr) {
    return unusable_heights(
        fmt::format("heights in the encoding \"{}\", where only terrarium, terrain-rgb and gsi can be read", encoding));
  }
  const Picture picture = decode_picture(bytes);
  if (!picture.problem.empty()) return {.problem = picture.problem, .lasting = picture.lasting};
  if (picture.format == PictureFormat::jpeg) return unusable_heights("a JPEG, which cannot hold heights");

  auto tile = std::make_shared<HeightTile>(
      HeightTile{context.tile, picture.width, std::vector<float>(picture.rgba.size() / 4)});
  const std::uint8_t* rgba = picture.rgba.data();
  std::size_t known = 0;
  std::size_t impossible = 0;
  for (float& height : tile->heights_m) {
    height = rgba[3] == 0 ? kNoHeight : height_m(rgba[0] * 65536 + rgba[1] * 256 + rgba[2]);
    rgba += 4;
    if (height < kDeepestM || height > kHighestM) {
      ++impossible;
      height = kNoHeight;
    }
    known += std::isnan(height) ? 0 : 1;
  }
  // Real data has a stray pixel here and there.
  if (impossible > tile->heights_m.size() / 10) {
    return unusable_heights(
        fmt::format("a picture whose heights are impossible as {} (is the source's \"encoding\" right?)", encoding));
  }
  if (known == 0) return {};
  if (std::string problem = tile_size_problem(picture); !problem.empty()) return unusable_heights(std::move(problem));
  const std::size_t memory_bytes = tile->heights_m.size() * sizeof(float);
  return {.content = {std::move(tile), memory_bytes},
          .ending = ending_of(picture.format),
          .summary = fmt::format("{}, {}x{} px, {}", name_of(picture.format), picture.width, picture.height, encoding)};
}

}  // namespace

tiles::Decoder terrain_decoder() { return {decode_heights, {}}; }

}  // namespace ortholap::land
