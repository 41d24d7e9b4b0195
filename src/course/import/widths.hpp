#pragma once

#include <string_view>

namespace ortholap::course {

// The width of a road that nobody has measured: one figure for each kind.
inline constexpr double kPermanentWidthM = 12.0;  // the least that the FIA allows a new circuit
inline constexpr double kStreetWidthM = 10.0;     // three lanes of traffic
inline constexpr double kKartWidthM = 8.0;        // the least for an international kart track
inline constexpr double kStageWidthM = 7.0;       // a road of two lanes

inline constexpr double kLongestKartTrackM = 1700.0;  // circuits for cars start at about 2 km

// Between the middles of two roads: each narrowed to 6 m, and a wall between.
inline constexpr double kLeastRoadGapM = 7.0;

struct UsualWidth {
  double width_m = 0.0;
  std::string_view reason;
};

constexpr UsualWidth usual_width(bool closed, bool street, double length_m) {
  if (!closed) return {kStageWidthM, "as a road of two lanes"};
  if (street) return {kStreetWidthM, "as a street circuit"};
  if (length_m <= kLongestKartTrackM) return {kKartWidthM, "as a kart track (drive it with --car kart)"};
  return {kPermanentWidthM, "as a permanent circuit"};
}

}  // namespace ortholap::course
