#pragma once

#include <cmath>
#include <cstdint>

namespace ortholap::draw {

// In pixels: x grows to the right and y downwards.
struct Point {
  double x = 0.0;
  double y = 0.0;
};

struct Size {
  int width = 0;
  int height = 0;

  friend constexpr bool operator==(Size, Size) = default;
};

struct Rect {
  double x = 0.0;
  double y = 0.0;
  double width = 0.0;
  double height = 0.0;

  constexpr double right() const { return x + width; }
  constexpr double bottom() const { return y + height; }
  constexpr Point centre() const { return {x + width / 2.0, y + height / 2.0}; }
  constexpr Rect inset(double by) const { return {x + by, y + by, width - 2.0 * by, height - 2.0 * by}; }
  constexpr bool contains(Point p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
};

struct Colour {
  std::uint32_t rgb = 0x000000;
  double alpha = 1.0;

  constexpr Colour faded(double share) const { return {rgb, alpha * share}; }
  friend constexpr bool operator==(Colour, Colour) = default;
};

// For a scale bar: the longest of 1, 2 or 5 times a power of ten that is at most `most`.
inline double round_length(double most) {
  const double decade = std::pow(10.0, std::floor(std::log10(most)));
  return decade * (most >= 5.0 * decade ? 5.0 : most >= 2.0 * decade ? 2.0 : 1.0);
}

}  // namespace ortholap::draw
