#include "land/photo/picture.hpp"

#include <fmt/format.h>
#include <stb_image.h>
#include <webp/decode.h>
#include <zlib.h>

#include <algorithm>
#include <memory>

namespace ortholap::land {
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
  if (holds(4, "ftyp")) return "AVIF or HEIF";
  if (holds(0, "GIF8")) return "GIF";
  if (holds(0, "BM") && holds(6, "\0\0\0\0"sv)) return "BMP";
  if (holds(0, "II*\0"sv) || holds(0, "MM\0*"sv)) return "TIFF";
  if (holds(0, "\xff\x0a") || holds(4, "JXL ")) return "JPEG XL";
  if (holds(4, "jP  ")) return "JPEG 2000";
  if (holds(0, "\x1a")) return "vector";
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

Picture damaged_picture(PictureFormat format) {
  return {.problem = fmt::format("a {} that is cut short or damaged", name_of(format))};
}

Picture too_large_picture(int width, int height) {
  return {.problem = fmt::format("a picture of {}x{} px, where {} a side is the most", width, height, kMaxPictureSide),
          .lasting = true};
}

Picture decode_webp(std::string_view bytes) {
  Picture picture{.format = PictureFormat::webp};
  if (WebPGetInfo(unsigned_bytes(bytes), bytes.size(), &picture.width, &picture.height) == 0)
    return damaged_picture(picture.format);
  if (std::max(picture.width, picture.height) > kMaxPictureSide)
    return too_large_picture(picture.width, picture.height);
  picture.rgba.resize(std::size_t{4} * picture.width * picture.height);
  const bool whole = WebPDecodeRGBAInto(unsigned_bytes(bytes), bytes.size(), picture.rgba.data(), picture.rgba.size(),
                                        4 * picture.width) != nullptr;
  if (!whole) return damaged_picture(picture.format);
  return picture;
}

Picture decode_with_stb(std::string_view bytes, PictureFormat format) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 30U;
  int width = 0;
  int height = 0;
  const int size = static_cast<int>(std::min(bytes.size(), kMostBytes));
  if (stbi_info_from_memory(unsigned_bytes(bytes), size, &width, &height, nullptr) == 0) return damaged_picture(format);
  if (std::max(width, height) > kMaxPictureSide) return too_large_picture(width, height);
  if (!(format == PictureFormat::png ? png_is_whole(bytes, width, height) : jpeg_is_whole(bytes)))
    return damaged_picture(format);
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgba(
      stbi_load_from_memory(unsigned_bytes(bytes), size, &width, &height, nullptr, 4), stbi_image_free);
  if (!rgba) return damaged_picture(format);
  return {format, width, height, {rgba.get(), rgba.get() + std::size_t{4} * width * height}};
}

}  // namespace

std::string_view name_of(PictureFormat format) {
  return format == PictureFormat::png ? "PNG" : format == PictureFormat::webp ? "WebP" : "JPEG";
}

std::string_view ending_of(PictureFormat format) {
  return format == PictureFormat::png ? ".png" : format == PictureFormat::webp ? ".webp" : ".jpg";
}

std::optional<PictureFormat> picture_format_of(std::string_view bytes) {
  if (bytes.starts_with("\xff\xd8\xff")) return PictureFormat::jpeg;
  if (bytes.starts_with(kPngSignature)) return PictureFormat::png;
  if (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP") return PictureFormat::webp;
  return std::nullopt;
}

Picture decode_picture(std::string_view bytes) {
  if (const std::optional<PictureFormat> format = picture_format_of(bytes)) {
    return format == PictureFormat::webp ? decode_webp(bytes) : decode_with_stb(bytes, *format);
  }
  if (const std::string_view other = other_format_name(bytes); !other.empty()) {
    return {.problem = fmt::format("{} data, where only JPEG, PNG and WebP can be read", other), .lasting = true};
  }
  return {.problem = bytes.empty() ? "nothing in place of a picture" : "data that is no picture"};
}

std::string tile_size_problem(const Picture& picture) {
  if (picture.width == picture.height && (picture.width == 256 || picture.width == 512)) return {};
  return fmt::format("a picture of {}x{} px, where tiles must be 256 or 512 px square", picture.width, picture.height);
}

}  // namespace ortholap::land
