#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ortholap::land {

enum class PictureFormat : std::uint8_t { jpeg, png, webp };

std::string_view name_of(PictureFormat format);                          // "JPEG"
std::string_view ending_of(PictureFormat format);                        // ".jpg"
std::optional<PictureFormat> picture_format_of(std::string_view bytes);  // by the first bytes

struct Picture {
  PictureFormat format = PictureFormat::jpeg;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba;  // as stored, not premultiplied; empty when there is a problem
  std::string problem;             // a noun phrase: "a JPEG that is cut short"
  bool lasting = false;            // fetching it again would not help
};

// A whole JPEG, PNG or WebP of at most 1024 px a side. The size is checked before any memory is spent on it.
Picture decode_picture(std::string_view bytes);

// Why a picture of its size cannot be a tile, as a noun phrase; empty when it can.
std::string tile_size_problem(const Picture& picture);

}  // namespace ortholap::land
