#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/site.hpp"

// The edits of a course. Each is a pure function of a course that came from editable() or from another edit. Widths,
// banking, heights, corners, zones, lines, the grid and the pit lane stay on their part of the road throughout.
// An edit that cannot be made throws io::InputError, in words for the player.
namespace ortholap::course {

// The same road, with every point of its spline and every timing line stated. A course with no road gets a first one.
Course editable(Course course);
// For a copy: without the names and the real laps that belong to the original.
Course copy_named(Course course, const std::string& name);
Course renamed(Course course, const std::string& name);

// Points. Those within `reach_m` along the road follow a moved one part of the way, so that the curve stays smooth.
Course with_point_moved(const Course& course, int point, geo::Wpos to, double reach_m = 0.0);
// On the road, where it is nearest.
Course with_point_added(const Course& course, geo::Wpos near);
// On a circuit, `count` may run on past the last point.
Course without_points(const Course& course, int first, int count = 1);

// The whole course.
Course reversed(const Course& course);
Course nudged(const Course& course, geo::Vec2 east_north_m);
Course widened(const Course& course, double by_m);
Course with_walls(Course course, bool at_the_edges);  // as on a street, or else beyond a run-off
// Beside the finish, if there is room, in place of one that the course states.
Course with_pit_lane_laid_anew(Course course);

// From one point to another, in driving order.
struct PointSpan {
  int first = 0;
  int last = 0;
};
Course with_width(const Course& course, PointSpan span, double width_m);
Course with_banking(const Course& course, PointSpan span, double banking_deg);

// One of `sectors`, across the road where that is nearest. The grid goes with a finish, or with a stage's start.
Course with_line_moved(const Course& course, std::size_t line, geo::Wpos near);

inline bool has_numbered_corners(const Course& course) {
  return !course.corners.empty() && !course.corners.front().number.empty();
}
// The corners that a driver is told on that site, stated, so that the edits below can change them.
Course with_corners_stated(Course course, const Site& site);
Course with_corner_added(Course course, geo::Wpos near);
Course with_corner_named(Course course, std::size_t corner, const std::string& number, const std::string& name);
Course without_corner(Course course, std::size_t corner);
// 1, 2, 3 and so on, from the finish line or a stage's start.
Course with_corners_renumbered(Course course);

}  // namespace ortholap::course
