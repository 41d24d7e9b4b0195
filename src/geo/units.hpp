#pragma once

#include <numbers>

namespace ortholap::geo {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kGravityMps2 = 9.80665;
inline constexpr double kMetresPerFoot = 0.3048;
inline constexpr double kMetresPerMile = 1609.344;
inline constexpr double kMpsPerMph = kMetresPerMile / 3600.0;

constexpr double kmh_to_mps(double kmh) { return kmh / 3.6; }
constexpr double mps_to_kmh(double mps) { return mps * 3.6; }
constexpr double mps_to_mph(double mps) { return mps / kMpsPerMph; }
constexpr double deg_to_rad(double deg) { return deg * (kPi / 180.0); }
constexpr double rad_to_deg(double rad) { return rad * (180.0 / kPi); }

}  // namespace ortholap::geo
