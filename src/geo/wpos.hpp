#pragma once

#include <cmath>

#include "geo/units.hpp"

namespace ortholap::geo {

inline constexpr double kMaxLatitudeDeg = 85.0511287798;  // where Web Mercator's square ends

// A place on Earth, on the WGS84 ellipsoid.
struct Wpos {
  double lat_deg = 0.0;
  double lng_deg = 0.0;

  friend constexpr bool operator==(Wpos, Wpos) = default;
};

// False for NaN too.
inline bool is_on_map(Wpos place) {
  return std::abs(place.lat_deg) <= kMaxLatitudeDeg && std::abs(place.lng_deg) <= 180.0;
}

// Within 1% over a few hundred kilometres. It serves for limits, where a LocalFrame might break down.
inline double rough_distance_m(Wpos from, Wpos to) {
  constexpr double kMetresPerDegree = 111'200.0;
  const double lat_rad = deg_to_rad((from.lat_deg + to.lat_deg) / 2.0);
  const double east_deg = std::remainder(to.lng_deg - from.lng_deg, 360.0) * std::cos(lat_rad);
  return std::hypot(to.lat_deg - from.lat_deg, east_deg) * kMetresPerDegree;
}

// A compass bearing, clockwise from true north.
struct Heading {
  double deg = 0.0;
};

// The same bearing in [0, 360).
inline Heading normalised(Heading heading) { return {std::fmod(std::fmod(heading.deg, 360.0) + 360.0, 360.0)}; }

}  // namespace ortholap::geo
