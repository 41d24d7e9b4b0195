// The edits that change where the road runs.

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "course/edit/edits.hpp"
#include "course/edit/reshape.hpp"
#include "course/road_points.hpp"
#include "course/shape/layout.hpp"
#include "io/error.hpp"

namespace ortholap::course {
namespace {

std::vector<ShapePoint> points_of(const RoadShape& shape) {
  std::vector<ShapePoint> points;
  points.reserve(shape.points().points().size());
  for (int i = 0; i < shape.points().size(); ++i) points.push_back({shape.points().point(i), 1.0 * i});
  return points;
}

// Through each timing line squarely. With too few of those it is an oval from the grid.
std::vector<Vec2> first_road(const Course& course, const geo::LocalFrame& frame) {
  constexpr double kHalfStraightM = 25.0;
  constexpr double kOvalM = 150.0;
  std::vector<geo::Pose> poses;
  for (const TimingLine& line : course.sectors) {
    const Vec2 left = frame.to_local(line.left);
    const Vec2 right = frame.to_local(line.right);
    poses.push_back({geo::mix(left, right, 0.5), geo::left_of(geo::unit(right - left))});
  }
  if (poses.size() < 2) {
    const geo::Pose only = poses.empty() ? geo::Pose{{}, frame.direction({}, course.grid_heading)} : poses.front();
    poses = {only, {only.position + geo::left_of(only.forward) * kOvalM, -only.forward}};
  }
  std::vector<Vec2> points;
  for (const geo::Pose& pose : poses) {
    for (const double along_m : {-kHalfStraightM, kHalfStraightM})
      points.push_back(pose.position + pose.forward * along_m);
  }
  return points;
}

void state_lines(Course& course, const RoadShape& shape) {
  const bool lacks_start = !course.closed && course.sectors.size() == 1;
  if (!course.sectors.empty() && !lacks_start) return;
  const double third_m = shape.points().length_m() / 3.0;
  std::vector<TimingLine> lines;
  for (const track::Gate& gate : gates_across(shape.points(), {third_m, 2.0 * third_m}, course.width_m))
    lines.push_back({gate.name, shape.frame().to_wpos(gate.left), shape.frame().to_wpos(gate.right)});
  course.sectors.insert(course.sectors.begin(), lines.begin(), lacks_start ? lines.begin() + 1 : lines.end());
}

}  // namespace

Course editable(Course course) {
  const geo::LocalFrame frame(course.grid);
  const auto restate = [&](const std::vector<Vec2>& points) {
    course.centreline.clear();
    for (const Vec2 point : points) course.centreline.push_back(frame.to_wpos(point));
  };
  try {
    const bool had_road = !course.centreline.empty();
    if (!had_road) {
      restate(Polyline(first_road(course, frame), course.closed).points());
      const RoadShape rough(course, frame);
      course.centreline = reshaped(course, rough, points_of(rough)).centreline;
    }
    const std::vector<Vec2> knots = centreline_path(course, frame).points();
    if (knots.size() != course.centreline.size() || knots != RoadShape(course, frame).points().points()) restate(knots);
    const RoadShape shape(course, frame);
    state_lines(course, shape);
    if (!had_road) course = with_grid_at_line(course, shape);
  } catch (const std::invalid_argument& error) {
    throw io::InputError((course.file.empty() ? course.name : course.file) + ": " + error.what());
  }
  return course;
}

Course with_point_moved(const Course& course, int point, geo::Wpos to, double reach_m) {
  const RoadShape shape(course);
  const Polyline& line = shape.points();
  if (!(geo::rough_distance_m(course.centreline.at(point), to) < kMaxLengthM)) throw io::InputError("That is too far.");
  const Vec2 by = shape.frame().to_local(to) - line.point(point);
  if (course.closed) reach_m = std::min(reach_m, line.length_m() / 2.0);
  std::vector<ShapePoint> points = points_of(shape);
  for (int i = 0; i < line.size(); ++i) {
    const double apart_m = line.s_of(i) - line.s_of(point);
    const double along_m = std::abs(course.closed ? std::remainder(apart_m, line.length_m()) : apart_m);
    if (i != point && along_m >= reach_m) continue;
    // (1 - t^2)^3 ends with no slope and no bend, so the road beyond the reach keeps its curvature.
    const double rest = i == point ? 1.0 : 1.0 - (along_m / reach_m) * (along_m / reach_m);
    points[i].position += by * (rest * rest * rest);
  }
  return reshaped(course, shape, points);
}

Course with_point_added(const Course& course, geo::Wpos near) {
  constexpr double kLeastRoomM = 1.0;
  const RoadShape shape(course);
  const double index = shape.index_near(shape.frame().to_local(near));
  if (std::abs(shape.chords().at(index) - shape.chords().at(std::round(index))) < kLeastRoomM)
    throw io::InputError("There is a point here already.");
  Course plain = course;
  plain.stretches.clear();
  std::vector<ShapePoint> points = points_of(shape);
  points.insert(points.begin() + static_cast<int>(index) + 1,
                {RoadShape(plain, shape.frame()).station_at(index).position, index});
  return reshaped(course, shape, points);
}

Course without_points(const Course& course, int first, int count) {
  const RoadShape shape(course);
  const int size = shape.points().size();
  std::vector<ShapePoint> points = points_of(shape);
  std::erase_if(points, [&](const ShapePoint& point) {
    const int past_first = static_cast<int>(point.old_index) - first;
    return course.closed ? (past_first % size + size) % size < count : past_first >= 0 && past_first < count;
  });
  return reshaped(course, shape, points);
}

Course reversed(const Course& course) {
  const RoadShape old(course);
  Course turned = course;
  std::reverse(turned.centreline.begin() + (course.closed ? 1 : 0), turned.centreline.end());
  for (Stretch& stretch : turned.stretches) std::swap(stretch.extra_left_m, stretch.extra_right_m);
  if (turned.pit_lane) std::reverse(turned.pit_lane->line.begin(), turned.pit_lane->line.end());

  // Names of lines and numbers of corners count up as before, so they stay in their places in the lists.
  std::reverse(turned.sectors.begin(), turned.sectors.end() - (course.closed ? 1 : 0));
  for (std::size_t i = 0; i < turned.sectors.size(); ++i)
    turned.sectors[i] = {course.sectors[i].name, turned.sectors[i].right, turned.sectors[i].left};
  std::reverse(turned.corners.begin(), turned.corners.end());
  for (std::size_t i = 0; i < turned.corners.size(); ++i) turned.corners[i].number = course.corners[i].number;

  const double last = old.points().segment_count();
  turned = with_distances_moved(std::move(turned), old, [last](double index) { return last - index; });
  return with_grid_at_line(turned, RoadShape(turned, old.frame()));
}

Course nudged(const Course& course, geo::Vec2 east_north_m) {
  const geo::LocalFrame frame(course.grid);
  if (!(geo::length(east_north_m) < kMaxLengthM)) throw io::InputError("That is too far.");
  const auto nudge = [&](geo::Wpos& place) {
    place = frame.to_wpos(frame.to_local(place) + east_north_m);
    if (!geo::is_on_map(place)) throw io::InputError("The road would leave the map.");
  };
  Course moved = course;
  nudge(moved.grid);
  std::for_each(moved.centreline.begin(), moved.centreline.end(), nudge);
  std::for_each(moved.bridges.begin(), moved.bridges.end(), nudge);
  if (moved.pit_lane) std::for_each(moved.pit_lane->line.begin(), moved.pit_lane->line.end(), nudge);
  for (TimingLine& line : moved.sectors) {
    nudge(line.left);
    nudge(line.right);
  }
  return moved;
}

}  // namespace ortholap::course
