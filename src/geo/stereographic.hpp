#pragma once

#include <memory>

#include "geo/vec2.hpp"
#include "geo/wpos.hpp"

namespace ortholap::geo {

// The oblique stereographic projection of WGS 84 (EPSG method 9809), true at its origin. Safe to use from any thread.
class Stereographic {
 public:
  virtual ~Stereographic() = default;

  // Between longitude and latitude in radians, and metres east and north.
  virtual Vec2 forward(Vec2 radians) const = 0;
  virtual Vec2 inverse(Vec2 metres) const = 0;
};

std::shared_ptr<const Stereographic> make_stereographic(Wpos origin);

}  // namespace ortholap::geo
