#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "draw/canvas.hpp"

namespace ortholap::test {

// How many pixels of `area` pass the test, which is given each as premultiplied 0xAARRGGBB.
template <typename Test>
int count_pixels(const draw::Canvas& canvas, draw::Rect area, const Test& passes) {
  const int right = std::min(canvas.size().width, static_cast<int>(area.right()));
  const int bottom = std::min(canvas.size().height, static_cast<int>(area.bottom()));
  int count = 0;
  for (int y = std::max(0, static_cast<int>(area.y)); y < bottom; ++y) {
    const std::uint32_t* row = canvas.row(y);
    for (int x = std::max(0, static_cast<int>(area.x)); x < right; ++x) count += row[x] != 0 && passes(row[x]) ? 1 : 0;
  }
  return count;
}

// On a canvas that began transparent.
inline int count_drawn(const draw::Canvas& canvas, draw::Rect area) {
  return count_pixels(canvas, area, [](std::uint32_t) { return true; });
}

// Pixels that are mostly covered by that colour, in light or in shade.
inline int count_colour(const draw::Canvas& canvas, draw::Rect area, draw::Colour colour) {
  const auto brightest = [](std::uint32_t rgb) {
    return std::max({rgb >> 16 & 0xffU, rgb >> 8 & 0xffU, rgb & 0xffU, 1U});
  };
  return count_pixels(canvas, area, [&](std::uint32_t pixel) {
    if (pixel >> 24 < 160 || 2 * brightest(pixel) < brightest(colour.rgb)) return false;
    for (const unsigned shift : {0U, 8U, 16U}) {
      const double seen = static_cast<double>(pixel >> shift & 0xffU) / brightest(pixel);
      if (std::abs(seen - static_cast<double>(colour.rgb >> shift & 0xffU) / brightest(colour.rgb)) > 0.1) return false;
    }
    return true;
  });
}

inline int count_differences(const draw::Canvas& a, const draw::Canvas& b, draw::Rect area) {
  int count = 0;
  for (int y = static_cast<int>(area.y); y < static_cast<int>(area.bottom()); ++y) {
    const std::uint32_t* in_a = a.row(y);
    const std::uint32_t* in_b = b.row(y);
    for (int x = static_cast<int>(area.x); x < static_cast<int>(area.right()); ++x) count += in_a[x] != in_b[x] ? 1 : 0;
  }
  return count;
}

inline draw::Rect square_round(draw::Point centre, double reach) {
  return draw::Rect{centre.x, centre.y, 0.0, 0.0}.inset(-reach);
}

}  // namespace ortholap::test
