#include "tiles/store/decode.hpp"

#include <fmt/format.h>
#include <stb_image.h>
#include <zlib.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "io/text.hpp"

namespace ortholap::tiles {
namespace {

using namespace std::string_view_literals;

constexpr int kMaxPictureSide = 1024;
constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

const unsigned char* unsigned_bytes(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

// Empty for anything else.
std::string_view other_format_name(std::string_view bytes) {
  const auto holds = [&](std::size_t at, std::string_view mark) {
    return bytes.size() >= at && bytes.substr(at).starts_with(mark);
  };
  if (holds(0, "RIFF") && holds(8, "WEBP")) return "WebP";
  if (holds(4, "ftyp")) return "AVIF or HEIF";
  if (holds(0, "GIF8")) return "GIF";
  if (holds(0, "BM") && holds(6, "\0\0\0\0"sv)) return "BMP";
  if (holds(0, "II*\0"sv) || holds(0, "MM\0*"sv)) return "TIFF";
  if (holds(0, "\xff\x0a") || holds(4, "JXL ")) return "JPEG XL";
  if (holds(4, "jP  ")) return "JPEG 2000";
  if (holds(0, "\x1f\x8b\x08")) return "vector or gzip";
  return {};
}

// Some releases of stb_image accept half a JPEG. Neither marker can occur inside the coded picture.
bool jpeg_is_whole(std::string_view bytes) {
  const std::size_t last_scan = bytes.rfind("\xff\xda");
  return last_scan != std::string_view::npos && bytes.find("\xff\xd9", last_scan) != std::string_view::npos;
}

std::uint32_t big_endian_at(std::string_view bytes, std::size_t at) {
  std::uint32_t number = 0;
  for (const unsigned char byte : bytes.substr(at, 4)) number = (number << 8U) | byte;
  return number;
}

// stb_image checks no CRC, and inflates without limit whatever size the header states.
bool png_is_whole(std::string_view bytes, int width, int height) {
  constexpr std::size_t kChunkFrame = 12;  // length, type and CRC
  std::string deflated;
  std::string_view rest = bytes.substr(kPngSignature.size());
  while (true) {
    if (rest.size() < kChunkFrame) return false;
    const std::size_t length = big_endian_at(rest, 0);
    if (length > rest.size() - kChunkFrame) return false;
    if (crc32_z(0, unsigned_bytes(rest) + 4, length + 4) != big_endian_at(rest, length + 8)) return false;
    if (rest.substr(4, 4) == "IEND") break;
    if (rest.substr(4, 4) == "IDAT") deflated += rest.substr(8, length);
    rest.remove_prefix(length + kChunkFrame);
  }
  // Up to 8 bytes a pixel, and room for each row's filter byte in every interlaced pass.
  uLongf room = (static_cast<uLongf>(width) * 8 + 16) * static_cast<uLongf>(height);
  const auto scratch = std::make_unique_for_overwrite<Bytef[]>(room);
  return uncompress(scratch.get(), &room, unsigned_bytes(deflated), deflated.size()) == Z_OK;
}

Decoded premultiplied(const unsigned char* rgba, int width, int height) {
  auto image = std::make_shared<Image>(Image{.width = width, .height = height});
  image->pixels.resize(static_cast<std::size_t>(width) * height);
  std::uint32_t any_alpha = 0;
  std::uint32_t all_alpha = 255;
  for (std::uint32_t& pixel : image->pixels) {
    const std::uint32_t alpha = rgba[3];
    const auto scaled = [alpha](std::uint32_t value) { return (value * alpha + 127) / 255; };
    pixel = (alpha << 24U) | (scaled(rgba[0]) << 16U) | (scaled(rgba[1]) << 8U) | scaled(rgba[2]);
    any_alpha |= alpha;
    all_alpha &= alpha;
    rgba += 4;
  }
  image->opaque = all_alpha == 255;
  return {.image = std::move(image), .transparent = any_alpha == 0};
}

Decoded wrong_size(int width, int height) {
  return {.problem = fmt::format("a picture of {}x{} px, where tiles must be 256 or 512 px square", width, height),
          .lasting = true};
}

}  // namespace

Format format_of(std::string_view bytes) {
  if (bytes.starts_with("\xff\xd8\xff")) return Format::jpeg;
  if (bytes.starts_with(kPngSignature)) return Format::png;
  if (!other_format_name(bytes).empty()) return Format::other_image;
  const std::string_view text = io::trimmed(bytes.starts_with("\xef\xbb\xbf") ? bytes.substr(3) : bytes);
  if (text.starts_with('{') || text.starts_with('[')) return Format::json;
  return text.starts_with('<') ? Format::markup : Format::unknown;
}

Decoded decode_picture(std::string_view bytes) {
  const Format format = format_of(bytes);
  switch (format) {
    case Format::jpeg:
    case Format::png: break;
    case Format::other_image:
      return {.problem = fmt::format("{} data, where only JPEG and PNG can be read", other_format_name(bytes)),
              .lasting = true};
    case Format::json: return {.problem = "JSON in place of a picture"};
    case Format::markup: return {.problem = "a web page in place of a picture (a Wi-Fi login page, or a rate limit?)"};
    case Format::unknown:
      return {.problem = bytes.empty() ? "nothing in place of a picture" : "data that is no picture"};
  }
  const auto damaged = [&] {
    return Decoded{.problem = fmt::format("a {} that is cut short or damaged", format == Format::png ? "PNG" : "JPEG")};
  };
  int width = 0;
  int height = 0;
  const int size = static_cast<int>(std::min(bytes.size(), kMaxTileBytes));
  if (stbi_info_from_memory(unsigned_bytes(bytes), size, &width, &height, nullptr) == 0) return damaged();
  if (width > kMaxPictureSide || height > kMaxPictureSide) return wrong_size(width, height);
  if (!(format == Format::png ? png_is_whole(bytes, width, height) : jpeg_is_whole(bytes))) return damaged();

  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgba(
      stbi_load_from_memory(unsigned_bytes(bytes), size, &width, &height, nullptr, 4), stbi_image_free);
  return rgba ? premultiplied(rgba.get(), width, height) : damaged();
}

Decoded decode_tile(std::string_view bytes) {
  Decoded decoded = decode_picture(bytes);
  if (!decoded.image || decoded.transparent) return decoded;
  const Image& image = *decoded.image;
  const bool is_tile = image.width == image.height && (image.width == 256 || image.width == 512);
  return is_tile ? decoded : wrong_size(image.width, image.height);
}

bool is_one_colour(const Image& image) {
  constexpr int kJpegNoise = 2;
  const auto channel = [](std::uint32_t pixel, unsigned shift) { return static_cast<int>((pixel >> shift) & 255U); };
  return std::all_of(image.pixels.begin(), image.pixels.end(), [&](std::uint32_t pixel) {
    const auto near = [&](unsigned shift) {
      return std::abs(channel(pixel, shift) - channel(image.pixels[0], shift)) <= kJpegNoise;
    };
    return near(0) && near(8) && near(16);
  });
}

}  // namespace ortholap::tiles
