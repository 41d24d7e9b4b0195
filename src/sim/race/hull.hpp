#pragma once

#include <array>
#include <optional>

#include "geo/vec2.hpp"
#include "sim/car/car_spec.hpp"

namespace ortholap::sim {

// A convex outline seen from above, anticlockwise.
using Hull = std::array<geo::Vec2, 8>;

Hull car_hull(const CarSpec& spec, geo::Pose pose);
Hull rounded_box(geo::Pose pose, double length_m, double width_m);

// The corner that lies furthest in that direction.
geo::Vec2 furthest(const Hull& hull, geo::Vec2 direction);

struct Overlap {
  geo::Vec2 normal;      // out of the first hull, on the side where the second came in
  double depth_m = 0.0;  // how far the second must move along it to be clear
};

// Whether two hulls met while the second moved by `travel`, relative to the first, to where it is now.
std::optional<Overlap> sweep(const Hull& first, const Hull& second, geo::Vec2 travel);

}  // namespace ortholap::sim
