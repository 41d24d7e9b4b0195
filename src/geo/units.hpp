#pragma once

#include <numbers>

namespace ortholap::geo {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kGravityMps2 = 9.80665;

constexpr double kmh_to_mps(double kmh) { return kmh / 3.6; }
constexpr double mps_to_kmh(double mps) { return mps * 3.6; }
constexpr double mps_to_mph(double mps) { return mps / 0.44704; }
constexpr double deg_to_rad(double deg) { return deg * (kPi / 180.0); }
constexpr double rad_to_deg(double rad) { return rad * (180.0 / kPi); }

}  // namespace ortholap::geo
