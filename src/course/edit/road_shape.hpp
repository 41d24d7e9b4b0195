#pragma once

#include <utility>
#include <vector>

#include "course/course.hpp"
#include "course/shape/polyline.hpp"
#include "geo/local_frame.hpp"
#include "track/road_curve.hpp"

namespace ortholap::course {

// Between distances along a line and the indices of its points, whose fraction is the share of the way to the next.
// Both run on past the ends of a closed line, and stop at those of an open one.
class Ruler {
 public:
  // `marks` rise. A closed line's first point stands again at the end.
  Ruler(std::vector<double> marks, bool closed) : marks_(std::move(marks)), closed_(closed) {}
  explicit Ruler(const Polyline& line);

  double length() const { return marks_.back() - marks_.front(); }
  double at(double index) const;
  double index_at(double distance) const;

 private:
  std::vector<double> marks_;
  bool closed_;
};

// The curve and edges of an editable course. It is quick to make, and needs no course that can be driven.
class RoadShape {
 public:
  explicit RoadShape(const Course& course) : RoadShape(course, geo::LocalFrame(course.grid)) {}
  RoadShape(const Course& course, const geo::LocalFrame& frame);

  const geo::LocalFrame& frame() const { return frame_; }
  const Polyline& points() const { return points_; }  // those of the centreline
  const track::RoadCurve& curve() const { return curve_; }
  // Stretches are measured from point to point, and everything else along the curve.
  const Ruler& chords() const { return chords_; }
  const Ruler& arcs() const { return arcs_; }

  double index_near(Vec2 point) const { return points_.index_at(points_.nearest(point).s_m); }
  double index_of(const TimingLine& line) const;
  double wrap_m(double s_m) const;
  track::Station station_at(double index) const { return curve_.station_at(wrap_m(arcs_.at(index))); }

 private:
  geo::LocalFrame frame_;
  Polyline points_;
  track::RoadCurve curve_;
  Ruler chords_;
  Ruler arcs_;
};

}  // namespace ortholap::course
