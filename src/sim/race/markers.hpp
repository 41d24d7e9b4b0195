#pragma once

#include <span>
#include <vector>

#include "sim/race/hull.hpp"
#include "sim/race/world.hpp"

namespace ortholap::sim {

inline constexpr int kMarkerLives = 3;
inline constexpr double kBoardWidthM = 1.4;
inline constexpr double kConeWidthM = 0.4;

// Boards before each corner that needs hard braking, and cones on the inside of chicanes.
std::vector<Marker> place_markers(const track::Track& track, const Plan& plan);

Hull marker_hull(const Marker& marker);

// One tick. After the last hit the marker emits remove_me.
Marker step_marker(Marker marker, std::span<const Collision> collisions, std::vector<Event>& events);

}  // namespace ortholap::sim
