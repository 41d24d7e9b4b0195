#pragma once

#include <algorithm>
#include <cmath>

#include "land/kinds.hpp"

namespace ortholap::course {

// What the map says of a piece of road.
struct StreetKind {
  land::WayKind way = land::WayKind::minor;
  land::Level level = land::Level::ground;
  bool oneway = false;  // as drawn. It tells a road's width and a raceway's direction, and never bars a route

  friend bool operator==(const StreetKind&, const StreetKind&) = default;
};

// From wall to wall, with the street closed: a metre more than its traffic has, and room for any car.
inline double race_width_m(const StreetKind& kind) {
  return std::clamp(std::round(land::typical_width_m(kind.way, kind.oneway) + 1.0), 5.0, 20.0);
}

// For a lap to run up one side and down the other.
inline bool has_room_to_double_back(const StreetKind& kind) {
  return kind.way != land::WayKind::raceway && race_width_m(kind) >= 10.0;
}

// How many metres of main road a route would sooner take than one of this.
constexpr double reluctance(const StreetKind& kind) {
  using land::WayKind;
  // Off the ground, a lesser way is a footbridge, a subway or a garage.
  const double lesser = kind.level == land::Level::ground ? 1.0 : 2.0;
  switch (kind.way) {
    case WayKind::raceway:
    case WayKind::runway:
    case WayKind::primary:
    case WayKind::secondary: return 1.0;
    case WayKind::tertiary:
    case WayKind::taxiway: return 1.05;
    case WayKind::motorway:
    case WayKind::minor: return 1.15;
    case WayKind::service: return 1.6 * lesser;
    case WayKind::parking_aisle: return 1.9 * lesser;
    case WayKind::driveway:
    case WayKind::pedestrian: return 2.2 * lesser;
    case WayKind::track: return 2.5 * lesser;
    default: return 5.0 * lesser;
  }
}

// How much further off a street of the best kind may lie than one of this, and still be the one that a click means.
constexpr double snap_handicap_m(const StreetKind& kind) {
  return std::min(12.0, 4.0 * (reluctance(kind) - 1.0)) + (kind.level == land::Level::tunnel ? 1.0 : 0.0);
}

}  // namespace ortholap::course
