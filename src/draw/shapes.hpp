#pragma once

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

}  // namespace ortholap::draw
