#pragma once

#include <span>
#include <vector>

#include "track/track_def.hpp"

namespace ortholap::track {

// A cubic spline through a road's points, by distance along it. Curvature is continuous.
class RoadCurve {
 public:
  // Needs two points or more, and no two neighbours at one place.
  RoadCurve(std::span<const RoadPoint> points, bool closed);

  double length_m() const { return knot_s_m_.back(); }
  // How far along each point lies. A circuit's first stands again at the end.
  const std::vector<double>& point_distances_m() const { return knot_s_m_; }
  // The station's position, direction, curvature, edges and banking. `s_m` lies in [0, length_m].
  Station station_at(double s_m) const;
  // Stations about 2 m apart, with their distances counted from `start_m`.
  Road even_road(double start_m) const;

 private:
  struct Sample {
    Vec2 position;
    Vec2 slope;
    Vec2 bend;
  };

  Sample sample(std::size_t piece, double share) const;
  double arc_m(std::size_t piece, double share) const;

  bool closed_;
  std::vector<RoadPoint> knots_;  // a circuit's first stands again at the end
  std::vector<double> chords_m_;
  std::vector<Vec2> bends_;  // second derivatives at the knots
  std::vector<double> knot_s_m_;
};

}  // namespace ortholap::track
