#include "land/photo/photo_decoder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "land/photo/collar.hpp"
#include "land/photo/fills.hpp"

namespace ortholap::land {
namespace {

bool shows_nothing(const Image& image) {
  return !image.opaque &&
         std::all_of(image.pixels.begin(), image.pixels.end(), [](std::uint32_t pixel) { return pixel == 0; });
}

tiles::Content photo_content(Image image, bool like_placeholder) {
  const std::size_t bytes = image.pixels.size() * sizeof(std::uint32_t);
  const bool see_through = !image.opaque;
  return {std::make_shared<const Image>(std::move(image)), bytes, see_through, like_placeholder};
}

tiles::Decoded decode_photo(std::string_view bytes, const tiles::TileContext& context) {
  const Picture picture = decode_picture(bytes);
  if (!picture.problem.empty()) return {.problem = picture.problem, .lasting = picture.lasting};
  Image image = image_of(picture);
  if (shows_nothing(image)) return {};
  if (std::string problem = tile_size_problem(picture); !problem.empty())
    return {.problem = std::move(problem), .lasting = true};
  const Fill fill = fill_of(image);
  const tiles::EmptyFills& empty = context.empty_fills;
  if ((empty.flat && fill.flat) || (empty.all_white && is_all_white(image))) return {};
  if (empty.white_parts) clear_white_parts(image);
  if (empty.collar && picture.format == PictureFormat::jpeg) clear_collar(image);
  if (shows_nothing(image)) return {};
  std::string summary = fmt::format("{}, {}x{} px{}", name_of(picture.format), image.width, image.height,
                                    image.opaque ? "" : ", partly transparent");
  return {.content = photo_content(std::move(image), fill.like_placeholder),
          .ending = ending_of(picture.format),
          .summary = std::move(summary)};
}

// The mean of a square of pixels, channel by channel.
std::uint32_t mean_pixel(const Image& image, int left, int top, int side) {
  std::uint32_t red_blue = 0;
  std::uint32_t alpha_green = 0;
  for (int y = top; y < top + side; ++y) {
    for (int x = left; x < left + side; ++x) {
      const std::uint32_t pixel = image.pixels[static_cast<std::size_t>(y) * image.width + x];
      red_blue += pixel & 0x00ff00ffU;
      alpha_green += (pixel >> 8U) & 0x00ff00ffU;
    }
  }
  const auto count = static_cast<std::uint32_t>(side * side);
  const auto divided = [count](std::uint32_t pair) {
    return (((pair >> 16U) + count / 2) / count << 16U) | ((pair & 0xffffU) + count / 2) / count;
  };
  return divided(red_blue) | divided(alpha_green) << 8U;
}

tiles::Content merge_photos(const std::array<tiles::Content, 4>& children) {
  constexpr int kSide = geo::kTilePixels;
  constexpr int kHalf = kSide / 2;
  Image merged{kSide, kSide, true, std::vector<std::uint32_t>(std::size_t{kSide} * kSide)};
  for (int quarter = 0; quarter < 4; ++quarter) {
    const auto* child = static_cast<const Image*>(children[quarter].value.get());
    merged.opaque = merged.opaque && child != nullptr && child->opaque;
    if (child == nullptr) continue;
    const int step = child->width / kHalf;
    for (int y = 0; y < kHalf; ++y) {
      const int row_start = (quarter / 2 * kHalf + y) * kSide + quarter % 2 * kHalf;
      for (int x = 0; x < kHalf; ++x) merged.pixels[row_start + x] = mean_pixel(*child, x * step, y * step, step);
    }
  }
  return photo_content(std::move(merged), false);
}

}  // namespace

Image image_of(const Picture& picture) {
  Image image{
      .width = picture.width, .height = picture.height, .pixels = std::vector<std::uint32_t>(picture.rgba.size() / 4)};
  const std::uint8_t* rgba = picture.rgba.data();
  std::uint32_t all_alpha = 255;
  for (std::uint32_t& pixel : image.pixels) {
    const std::uint32_t alpha = rgba[3];
    const auto scaled = [alpha](std::uint32_t value) { return (value * alpha + 127) / 255; };
    pixel = (alpha << 24U) | (scaled(rgba[0]) << 16U) | (scaled(rgba[1]) << 8U) | scaled(rgba[2]);
    all_alpha &= alpha;
    rgba += 4;
  }
  image.opaque = all_alpha == 255;
  return image;
}

tiles::Decoder photo_decoder() { return {decode_photo, merge_photos}; }

}  // namespace ortholap::land
