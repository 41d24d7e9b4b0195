#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "render/draw_list.hpp"

// The first half of drawing: polygons are projected, and sorted into bins of the screen that each fit the cache.
namespace ortholap::render {

inline constexpr int kBinWidth = 128;
inline constexpr int kBinHeight = 8;

// Each row of pixels has four rows of samples. Their places within the pixel form a turned grid, as on graphics cards.
inline constexpr std::array<float, kSamples> kSampleX{0.375F, 0.875F, 0.125F, 0.625F};

// The line x = x0 + (y - y0) * slope, in pixels. Two polygons that share it work out the same numbers.
struct ScreenEdge {
  float x0 = 0.0F;
  float y0 = 0.0F;
  float slope = 0.0F;
};

struct ScreenPolygon {
  static constexpr int kMostEdges = 5;  // a quad that the nearest plane has cut

  std::array<ScreenEdge, kMostEdges> edges;  // those on its left, and from the other end those on its right
  float nearness = 0.0F;                     // at the corner of the screen
  float nearness_per_x = 0.0F;
  float nearness_per_y = 0.0F;
  Paint paint = 0;
  float nearest = 0.0F;  // of its corners
  std::int16_t first_column = 0;
  std::int16_t last_column = 0;
  std::int32_t first_row = 0;  // of samples
  std::int32_t end_row = 0;
  std::uint8_t left_edges = 0;
  std::uint8_t right_edges = 0;
  std::uint8_t samples = kSamples;
  Pass pass = Pass::solid;
};

struct ScreenGlow {
  draw::Point centre;
  float radius = 0.0F;
  float nearness = 0.0F;
  draw::Colour colour;
};

// Some of a list's polygons, in its order. One thread fills each of these, and its memory serves frame after frame.
class Bins {
 public:
  // The polygons from `first` up to `end`, counted through all the batches.
  void fill(const DrawList& list, draw::Size target, std::size_t first, std::size_t end);

  std::span<const std::uint32_t> in_bin(int column, int row) const { return bins_[row * columns_ + column]; }
  const ScreenPolygon& operator[](std::uint32_t index) const { return polygons_[index]; }

 private:
  struct Corner {
    float x = 0.0F;
    float y = 0.0F;
    float nearness = 0.0F;
    float w = 0.0F;
  };

  void add_batch(const glm::mat4& to_pixels, const Batch& batch, std::span<const Polygon> polygons);
  void add_clipped(const std::array<Corner, 4>& corners, const Batch& batch, Paint paint);
  void add_projected(std::span<const Corner> corners, const Batch& batch, Paint paint);

  draw::Size target_;
  int columns_ = 0;
  std::vector<ScreenPolygon> polygons_;
  std::vector<std::vector<std::uint32_t>> bins_;
};

// The list's camera, with x and y in the target's pixels.
glm::dmat4 camera_to_pixels(const DrawList& list, draw::Size target);

std::vector<ScreenGlow> project_glows(const DrawList& list, draw::Size target);

}  // namespace ortholap::render
