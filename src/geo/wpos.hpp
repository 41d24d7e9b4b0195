#pragma once

#include <cmath>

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

// A compass bearing, clockwise from true north.
struct Heading {
  double deg = 0.0;
};

// The same bearing in [0, 360).
inline Heading normalised(Heading heading) { return {std::fmod(std::fmod(heading.deg, 360.0) + 360.0, 360.0)}; }

}  // namespace ortholap::geo
