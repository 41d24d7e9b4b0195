#pragma once

namespace ortholap::course {

// The width of a road that nobody has measured: one figure for each kind.
inline constexpr double kPermanentWidthM = 12.0;  // the least that the FIA allows a new circuit
inline constexpr double kStreetWidthM = 10.0;     // three lanes of traffic
inline constexpr double kKartWidthM = 8.0;        // the least for an international kart track
inline constexpr double kStageWidthM = 7.0;       // a road of two lanes

inline constexpr double kLongestKartTrackM = 1700.0;  // circuits for cars start at about 2 km

}  // namespace ortholap::course
