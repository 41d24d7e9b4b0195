#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "app/atlas/map_pen.hpp"
#include "course/edit/edits.hpp"
#include "course/edit/road_shape.hpp"

namespace ortholap::app {

// One state of a course as it lies on the map, to draw and to point at.
class CourseFigure {
 public:
  explicit CourseFigure(std::shared_ptr<const course::Course> course);

  const course::Course& course() const { return *course_; }
  const std::shared_ptr<const course::Course>& shared() const { return course_; }
  const course::RoadShape& shape() const { return shape_; }
  double timed_length_m() const;
  int point_count() const { return static_cast<int>(course_->centreline.size()); }

  // The point of the centreline that is nearest along the road.
  int point_near(geo::Wpos place) const;
  const track::Station& road_near(geo::Wpos place) const;
  bool is_on_road(geo::Wpos place, double slack_m) const;
  geo::Wpos place_at(double s_m) const;
  geo::Wpos place_of_point(int point) const { return place_at(shape_.arcs().at(point)); }
  geo::Wpos place_of(const course::TimingLine& line) const;
  // `place`, moved as far as from `from` to `to`.
  geo::Wpos dragged(geo::Wpos place, geo::Wpos from, geo::Wpos to) const;
  // On a circuit, it goes the shorter way round.
  course::PointSpan span_between(int one, int other) const;
  double span_m(course::PointSpan span) const;

  void draw_road(MapPen& pen) const;
  void draw_lines(MapPen& pen) const;
  void highlight(MapPen& pen, double from_m, double length_m, draw::Colour colour) const;
  void highlight(MapPen& pen, course::PointSpan span, draw::Colour colour) const {
    highlight(pen, shape_.arcs().at(span.first), span_m(span), colour);
  }

 private:
  // The middle of the road, and the steps from there to its edges.
  struct Rib {
    geo::MercatorPoint middle;
    geo::Vec2 to_left;
    geo::Vec2 to_right;
  };

  std::shared_ptr<const course::Course> course_;
  course::RoadShape shape_;
  track::Road road_;
  std::vector<Rib> ribs_;  // one for each station
};

}  // namespace ortholap::app
