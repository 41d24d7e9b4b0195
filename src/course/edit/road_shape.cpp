#include "course/edit/road_shape.hpp"

#include <algorithm>
#include <cmath>

#include "course/road_points.hpp"

namespace ortholap::course {
namespace {

Polyline centreline_as_stated(const Course& course, const geo::LocalFrame& frame) {
  std::vector<Vec2> points;
  points.reserve(course.centreline.size());
  for (const geo::Wpos place : course.centreline) points.push_back(frame.to_local(place));
  return {std::move(points), course.closed};
}

}  // namespace

Ruler::Ruler(const Polyline& line) : closed_(line.closed()) {
  for (int i = 0; i <= line.segment_count(); ++i) marks_.push_back(line.s_of(i));
}

double Ruler::at(double index) const {
  const auto gaps = static_cast<double>(marks_.size() - 1);
  const double laps = closed_ ? std::floor(index / gaps) : 0.0;
  index = std::clamp(index - laps * gaps, 0.0, gaps);
  const auto whole = std::min(static_cast<std::size_t>(index), marks_.size() - 2);
  return laps * length() + geo::mix(marks_[whole], marks_[whole + 1], index - static_cast<double>(whole));
}

double Ruler::index_at(double distance) const {
  const double laps = closed_ ? std::floor((distance - marks_.front()) / length()) : 0.0;
  distance -= laps * length();
  const auto after = std::upper_bound(marks_.begin() + 1, marks_.end() - 1, distance);
  return laps * static_cast<double>(marks_.size() - 1) + static_cast<double>(after - marks_.begin() - 1) +
         geo::ramp(distance, after[-1], *after);
}

RoadShape::RoadShape(const Course& course, const geo::LocalFrame& frame)
    : frame_(frame),
      points_(centreline_as_stated(course, frame)),
      curve_(road_points(course, points_), course.closed),
      chords_(points_),
      arcs_(curve_.point_distances_m(), course.closed) {}

double RoadShape::index_of(const TimingLine& line) const {
  return index_near(geo::mix(frame_.to_local(line.left), frame_.to_local(line.right), 0.5));
}

double RoadShape::wrap_m(double s_m) const {
  const double length_m = curve_.length_m();
  return std::clamp(points_.closed() ? s_m - length_m * std::floor(s_m / length_m) : s_m, 0.0, length_m);
}

}  // namespace ortholap::course
