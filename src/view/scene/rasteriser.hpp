#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "view/scene/brush.hpp"
#include "view/scene/livery.hpp"
#include "view/scene/mesh.hpp"
#include "view/scene/sample_buffer.hpp"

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
  bool glossy = true;
};

// Draws small models lit by the sun, with their shadows. One model thus serves every view and every angle of a
// tumble. The members are only scratch space.
class Rasteriser {
 public:
  // Nothing is drawn inside `covers`.
  void draw(draw::Canvas& canvas, const Camera& camera, const Figure& figure, std::span<const Quad> covers = {});

 private:
  struct PlacedPart {
    const Part* part = nullptr;
    Placement placement;
    std::size_t first_point = 0;  // the points of its shadow follow its own
    bool shadow = false;
  };

  bool project(const Camera& camera, const Figure& figure, double size_px);
  draw::Rect fit_window(draw::Rect screen, int per_pixel);
  void fill_shadow(const PlacedPart& placed, SampleBuffer::Swatch colour);
  void fill_faces(const PlacedPart& placed, const Figure& figure, Vec3 to_eye);

  std::vector<PlacedPart> parts_;
  std::vector<SamplePoint> points_;  // in pixels until the window is fitted
  std::vector<SamplePoint> corners_;
  std::vector<std::uint8_t> sunlit_;  // of each face of a part
  SampleBuffer buffer_;
};

}  // namespace ortholap::view
