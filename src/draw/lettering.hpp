#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "draw/text.hpp"

// The picture of one string, which Pango makes on a desktop and the browser in a page.
namespace ortholap::draw {

struct Lettering {
  Canvas picture;
  Size size;            // of the text, without the margin
  int margin_px = 0;    // room for the halo and for italics that lean out
  double middle_y = 0;  // of the first line's capitals, from the text's top
};

inline constexpr Colour kHalo{0x000000, 0.75};

inline double font_size_px(const TextStyle& style) { return std::max(1.0, std::round(style.size_px * 4.0) / 4.0); }
inline double halo_width_px(const TextStyle& style) { return 1.5 + style.size_px * 0.12; }

// With a clear picture that has room for a text of that size.
inline Lettering blank_lettering(Size size, double baseline_y, const TextStyle& style) {
  constexpr double kCapitalHeightEm = 0.71;
  constexpr int kMaxPicturePx = 8192;  // wider than any screen
  const int margin_px = 2 + static_cast<int>(style.size_px * 0.12);
  const auto side = [&](int text_px) { return std::min(text_px + 2 * margin_px, kMaxPicturePx); };
  return {Canvas({side(size.width), side(size.height)}), size, margin_px,
          baseline_y - style.size_px * kCapitalHeightEm / 2.0};
}

// The text must be printable UTF-8. The picture is opaque where the letters are, whatever the style's alpha.
Lettering letter(const std::string& text, const TextStyle& style);

}  // namespace ortholap::draw
