#pragma once

#include <cmath>

#include "geo/units.hpp"

namespace ortholap::geo::wgs84 {

inline constexpr double kRadiusM = 6'378'137.0;
inline constexpr double kFlattening = 1.0 / 298.257223563;
inline constexpr double kEccentricitySquared = kFlattening * (2.0 - kFlattening);

// How far the ellipsoid's isometric latitude falls short of a sphere's.
inline double isometric_shortfall(double lat_rad) {
  const double eccentricity = std::sqrt(kEccentricitySquared);
  return eccentricity * std::atanh(eccentricity * std::sin(lat_rad));
}

inline double isometric_latitude(double lat_rad) {
  return std::asinh(std::tan(lat_rad)) - isometric_shortfall(lat_rad);
}

// Each round gains a factor of 150.
inline double latitude_of_isometric(double isometric) {
  constexpr int kRounds = 7;
  double lat_rad = std::atan(std::sinh(isometric));
  for (int round = 0; round < kRounds; ++round)
    lat_rad = std::atan(std::sinh(isometric + isometric_shortfall(lat_rad)));
  return lat_rad;
}

}  // namespace ortholap::geo::wgs84
