#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "geo/tile_frame.hpp"
#include "land/dice.hpp"
#include "land/geometry/shapes.hpp"

// Ways to space things out that are fixed to the Earth, so that every tile puts them in the same places.
namespace ortholap::land {

// Squares of about one size. A whole number of them goes round the Earth, so they join across the antimeridian.
class EarthGrid {
 public:
  EarthGrid(const geo::TileFrame& frame, double about_m)
      : corner_m_(frame.corner_m()),
        round_earth_(std::max<std::int64_t>(std::llround(frame.world_m() / about_m), 1)),
        cell_m_(frame.world_m() / static_cast<double>(round_earth_)) {}

  // In cells from the map's corner.
  Vec2 at(double x, double y) const { return Vec2{x, y} * cell_m_ - corner_m_; }
  Dice dice(std::int64_t x, std::int64_t y, std::uint64_t seed) const {
    return {(x + round_earth_) % round_earth_, y, seed};
  }
  Dice dice_at(Vec2 point, std::uint64_t seed) const {
    return dice(index(point.x + corner_m_.x), index(point.y + corner_m_.y), seed);
  }

  // Calls visit(x, y) for each cell that touches the box.
  template <typename Visit>
  void each_cell(const Bounds& box, const Visit& visit) const {
    const Vec2 low = box.low + corner_m_;
    const Vec2 high = box.high + corner_m_;
    for (std::int64_t y = index(low.y); y <= index(high.y); ++y) {
      for (std::int64_t x = index(low.x); x <= index(high.x); ++x) visit(x, y);
    }
  }

  // Calls visit(point, direction) about once a cell along those parts of a line that lie within the box. However the
  // line has been cut up, the points are the same.
  template <typename Visit>
  void along(const Ring& line, const Bounds& box, const Visit& visit) const {
    for (std::size_t end = 1; end < line.size(); ++end) {
      const Vec2 from = line[end - 1];
      const Vec2 step = line[end] - from;
      const auto axis = std::abs(step.x) > 1.001 * std::abs(step.y) ? &Vec2::x : &Vec2::y;
      if (step.*axis == 0.0) continue;
      const Vec2 direction = unit(step);
      // Rounded, so that a slanting line keeps about the same spacing and a slight bend does not shift it.
      const double pitch_m = cell_m_ * std::round(std::abs(direction.*axis) * 7.0) / 7.0;
      const double low = std::max(std::min(from.*axis, line[end].*axis), box.low.*axis) + corner_m_.*axis;
      const double high = std::min(std::max(from.*axis, line[end].*axis), box.high.*axis) + corner_m_.*axis;
      for (auto mark = static_cast<std::int64_t>(std::ceil(low / pitch_m - kOffGrid));; ++mark) {
        const double at_m = (static_cast<double>(mark) + kOffGrid) * pitch_m;
        if (at_m >= high) break;
        const Vec2 point = from + step * ((at_m - corner_m_.*axis - from.*axis) / step.*axis);
        if (contains(box, point)) visit(point, direction);
      }
    }
  }

 private:
  static constexpr double kOffGrid = 0.3183;  // keeps the marks off the cells' and the tiles' edges

  std::int64_t index(double metres) const { return static_cast<std::int64_t>(std::floor(metres / cell_m_)); }

  Vec2 corner_m_;
  std::int64_t round_earth_;
  double cell_m_;
};

}  // namespace ortholap::land
