#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "view/scene/brush.hpp"
#include "view/scene/livery.hpp"
#include "view/scene/mesh.hpp"

namespace ortholap::view {

// A model as it stands in the world.
struct Figure {
  const Mesh* mesh = nullptr;
  Placement placement;
  double size_m = 1.0;  // its greatest extent, as placed
  Livery livery;
  bool lamps_lit = false;
  double steer_rad = 0.0;
  double flap_rad = 0.0;
  double opacity = 1.0;
  bool shadow = true;
};

// Draws small models lit by the sun, with their shadows, supersampled. One model thus serves every view and every
// angle of a tumble. Cairo cannot do this, since it has no depth buffer. The members are only scratch space.
class Rasteriser {
 public:
  // Nothing is drawn inside `covers`.
  void draw(draw::Canvas& canvas, const Camera& camera, const Figure& figure, std::span<const Quad> covers = {});

 private:
  struct Vertex {
    float x = 0.0F;  // in pixels at first, then in samples
    float y = 0.0F;
    float nearness = 0.0F;
  };
  struct PlacedPart {
    const Part* part = nullptr;
    Placement placement;
    std::size_t first_vertex = 0;  // the vertices of its shadow follow its own
  };
  struct Run {
    int from = 0;
    int to = 0;
  };

  bool project(const Camera& camera, const Figure& figure, double size_px);
  bool open_window(draw::Size screen, double size_px);
  Vertex in_samples(Vertex vertex) const;
  void fill_part(const PlacedPart& placed, const Figure& figure, Vec3 to_eye);
  void fill(std::span<const Vertex> corners, std::int32_t colour_index);
  template <int kSamples>
  void resolve(draw::Canvas& canvas);

  std::vector<PlacedPart> parts_;
  std::vector<Vertex> vertices_;
  std::vector<Vertex> corners_;
  std::vector<std::uint64_t> colours_;  // premultiplied, with 16 bits a channel so that they can be summed
  std::vector<std::int32_t> samples_;   // nearness above a colour's index, so the greatest wins; zero between draws
  std::vector<Run> face_rows_;
  std::vector<Run> used_rows_;
  int left_px_ = 0;  // the window of the screen that the samples cover
  int top_px_ = 0;
  int per_pixel_ = 1;  // samples each way
  int columns_ = 0;
  int rows_ = 0;
  float farthest_ = 0.0F;
  float nearness_gain_ = 0.0F;
};

}  // namespace ortholap::view
