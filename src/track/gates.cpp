#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "track/features.hpp"

namespace ortholap::track {

Gate fit_gate(const Track& track, const Gate& gate) {
  constexpr double kOverhangM = 10.0;     // a car that runs wide is still timed
  constexpr double kMaxStrayM = 60.0;     // from the middle of the gate to the centreline
  constexpr double kMinSquareness = 0.3;  // the cosine of the gate's skew: about 72 degrees

  const Vec2 to_right = geo::unit(gate.right - gate.left);
  const Vec2 through = geo::left_of(to_right);
  const Vec2 middle = geo::mix(gate.left, gate.right, 0.5);
  double s_m = track.locate_anywhere(middle, through).s_m;
  const double squareness = geo::dot(track.pose_at(s_m).forward, through);
  if (geo::distance(track.pose_at(s_m).position, middle) > kMaxStrayM + geo::distance(gate.left, middle)) {
    throw std::invalid_argument("sectors: the line \"" + gate.name +
                                "\" is far from the road; move it across the centreline");
  }
  if (squareness < kMinSquareness) {
    throw std::invalid_argument("sectors: the line \"" + gate.name +
                                "\" does not face the traffic; l is on the driver's left, and r on the right");
  }
  for (int refinement = 0; refinement < 3; ++refinement) {
    s_m = track.wrap_s(s_m + geo::dot(middle - track.pose_at(s_m).position, through) / squareness);
  }

  const Station& station = track.station_at(s_m);
  const double centre_m = geo::dot(track.pose_at(s_m).position - gate.left, to_right);
  const double left_end_m = std::min(0.0, centre_m - (station.left.edge_m + kOverhangM) / squareness);
  const double right_end_m =
      std::max(geo::distance(gate.left, gate.right), centre_m + (station.right.edge_m + kOverhangM) / squareness);
  return {gate.name, gate.left + to_right * left_end_m, gate.left + to_right * right_end_m, s_m};
}

}  // namespace ortholap::track
