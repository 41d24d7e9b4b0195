#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "tiles/image.hpp"

namespace ortholap::tiles {

// Twice the largest sane tile: 512 px of noise with 16 bits a channel.
inline constexpr std::size_t kMaxTileBytes = std::size_t{4} << 20U;

enum class Format { jpeg, png, other_image, json, markup, unknown };

Format format_of(std::string_view bytes);  // by the first bytes

struct Decoded {
  std::shared_ptr<const Image> image;  // null when there is a problem
  std::string problem;                 // a noun phrase: "a JPEG that is cut short"
  bool lasting = false;                // fetching it again would not help
  bool transparent = false;            // wholly
};

// A whole JPEG or PNG of at most 1024 px a side. The size is checked before any memory is spent on it.
Decoded decode_picture(std::string_view bytes);
// The same, of 256 or 512 px square. A transparent one may be any size, as servers send 1 px for "nothing here".
Decoded decode_tile(std::string_view bytes);

bool is_one_colour(const Image& image);

}  // namespace ortholap::tiles
