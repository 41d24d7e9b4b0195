#include "view/ground/plane.hpp"

#include <algorithm>

namespace ortholap::view {

Projection::Projection(const Camera& camera, const geo::LocalFrame& frame)
    : lens_(camera),
      size_(camera.size),
      patch_(frame, camera.centre, length(lens_.offset_at({size_.width / 2.0, -size_.height / 2.0}))) {}

const Band& GroundPlane::band_at(double level_row) const {
  return *std::find_if(bands.begin(), bands.end() - 1, [&](const Band& band) { return level_row >= band.rows.top; });
}

}  // namespace ortholap::view
