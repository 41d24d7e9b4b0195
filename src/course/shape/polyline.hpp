#pragma once

#include <cstddef>
#include <vector>

#include "geo/vec2.hpp"

namespace ortholap::course {

using geo::Vec2;

// The nearest point of a path to some other point.
struct Foot {
  double s_m = 0.0;
  double distance_m = 0.0;
  double offset_m = 0.0;  // of the other point, positive to the left
};

// A polyline in metres. Distances along it wrap round a closed one, and stop at the ends of an open one.
class Polyline {
 public:
  // Drops repeated points. Throws std::invalid_argument unless two are left.
  Polyline(std::vector<Vec2> points, bool closed);

  const std::vector<Vec2>& points() const { return points_; }
  int size() const { return static_cast<int>(points_.size()); }
  int segment_count() const { return closed_ ? size() : size() - 1; }
  bool closed() const { return closed_; }
  double length_m() const { return s_m_.back(); }

  Vec2 point(int index) const;
  double s_of(int index) const { return s_m_[index]; }  // up to segment_count()
  double segment_m(int index) const { return geo::distance(point(index), point(index + 1)); }
  double turn_rad(int index) const;  // at a point, positive to the left; 0 at an open end
  double curvature_per_m(int index) const;

  double wrap(double s_m) const;
  double index_at(double s_m) const;  // with the share of the segment as its fraction
  Vec2 at(double s_m) const;
  Vec2 direction(double s_m, double reach_m = 2.0) const;  // of the chord from `reach_m` behind to `reach_m` ahead

  Foot nearest(Vec2 point) const { return nearest(point, 0.0, length_m()); }
  Foot nearest(Vec2 point, double from_s_m, double to_s_m) const;

  Polyline reversed() const;
  Polyline resampled(double step_m) const;           // evenly, along its straight segments
  Polyline resampled_smoothly(double step_m) const;  // evenly, along cubics through its points
  Vec2 smoothly_at(double s_m) const;
  std::vector<Vec2> between(double from_s_m, double to_s_m) const;  // forwards, with both ends

 private:
  std::vector<double> even_distances(double step_m) const;

  std::vector<Vec2> points_;
  std::vector<double> s_m_;
  bool closed_;
};

// Positive when a closed path runs anticlockwise.
double signed_area_m2(const Polyline& path);

// How much steering a path takes: the sum of its turns either way, seen in steps long enough to hide noise.
double total_turning_rad(const Polyline& path);

// Where a path crosses itself, to a few metres. The search stops once it has `most`.
std::vector<Vec2> crossings(const Polyline& path, int most);
// How often a path crosses itself, counted up to `most`.
int crossing_count(const Polyline& path, int most);

double angle_rad(Vec2 from, Vec2 to);

}  // namespace ortholap::course
