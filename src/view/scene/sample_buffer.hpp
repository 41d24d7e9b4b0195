#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "draw/canvas.hpp"

namespace ortholap::view {

// In samples, from the top left corner of a SampleBuffer.
struct SamplePoint {
  float x = 0.0F;
  float y = 0.0F;
  float nearness = 0.0F;  // from 0 to 1; the nearest shape shows
};

// A supersampled depth buffer over a small window of the screen. Cairo has none, and a 3D model needs one.
class SampleBuffer {
 public:
  using Swatch = std::int32_t;  // a colour that has been added

  static constexpr int kMostPerPixel = 3;

  // `window` is in whole pixels, inside the canvas. `per_pixel` samples lie along each side of a pixel.
  void open(draw::Rect window, int per_pixel);
  // Each channel becomes `light` times itself, plus `glint` of white. There is room for 2,000 between open and resolve.
  Swatch add_colour(draw::Colour colour, double light = 1.0, double glint = 0.0);

  // A convex polygon.
  void fill(std::span<const SamplePoint> corners, Swatch colour);
  // Nothing will show inside this one.
  void cover(std::span<const SamplePoint> corners);
  // An outline is given an edge at a time, in any order, and then filled behind all polygons.
  void add_edge(SamplePoint from, SamplePoint to);
  void fill_behind(Swatch colour);

  // Blends the samples onto the canvas, and leaves the buffer empty.
  void resolve(draw::Canvas& canvas);

 private:
  // The nearness at the first sample, and how it grows.
  struct Slope {
    float at_origin = 0.0F;
    float per_x = 0.0F;
    float per_y = 0.0F;
  };

  void add_edges(std::span<const SamplePoint> corners);
  void fill_outline(Slope slope, Swatch colour);
  template <int kPerPixel>
  void resolve_at(draw::Canvas& canvas);

  draw::Rect window_;
  int per_pixel_ = 1;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<std::int32_t> samples_;   // nearness above a colour's index, so that the greatest wins
  std::vector<std::uint64_t> colours_;  // premultiplied, with 16 bits a channel so that they can be summed
  std::vector<float> lefts_;            // of the outline, in each row
  std::vector<float> rights_;
  int outline_top_ = 0;
  int outline_bottom_ = 0;
};

}  // namespace ortholap::view
