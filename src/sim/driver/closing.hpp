#pragma once

#include <algorithm>
#include <cmath>

namespace ortholap::sim {

struct ClosingStyle {
  double per_s = 0.0;          // closing speed for each metre to spare
  double drop_back_mps = 0.0;  // the most, when too close
  double braking_mps2 = 0.0;   // that the driver counts on
};

// How much faster than the car ahead to go, with `spare_m` more than the wanted gap: never more than can be braked
// away.
inline double closing_speed_mps(ClosingStyle style, double spare_m) {
  const double stoppable_mps = std::sqrt(2.0 * style.braking_mps2 * std::max(spare_m, 0.0));
  return std::clamp(style.per_s * spare_m, -style.drop_back_mps, stoppable_mps);
}

}  // namespace ortholap::sim
