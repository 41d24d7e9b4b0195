// The edits of names, walls, the pit lane, timing lines and corners.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "course/edit/edits.hpp"
#include "course/edit/reshape.hpp"
#include "course/file/field_readers.hpp"
#include "course/names.hpp"
#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::course {
namespace {

constexpr double kLeastSectorM = 20.0;
constexpr std::size_t kMostNameBytes = 80;

std::string tidy_name(const std::string& typed) {
  return std::string(io::trimmed(io::printable(io::trimmed(typed), kMostNameBytes)));
}

// A measure of places on the road that starts at the line where a lap or a run does.
class LapMeasure {
 public:
  LapMeasure(const Course& course, const RoadShape& shape)
      : shape_(shape), start_m_(course.closed ? shape.arcs().at(shape.index_of(course.sectors.back())) : 0.0) {}

  double from_start_m(double s_m) const { return shape_.wrap_m(s_m - start_m_); }
  double from_start_m(const TimingLine& line) const { return from_start_m(shape_.arcs().at(shape_.index_of(line))); }

  TimingLine line_at(std::string name, double from_start_m) const {
    const track::Station road = shape_.curve().station_at(shape_.wrap_m(start_m_ + from_start_m));
    return {std::move(name), shape_.frame().to_wpos(road.beside(road.left.edge_m)),
            shape_.frame().to_wpos(road.beside(-road.right.edge_m))};
  }

 private:
  const RoadShape& shape_;
  double start_m_;
};

// The other lines keep their places, and their names count up from the new finish.
void move_finish(Course& course, const RoadShape& shape, double s_m) {
  course.sectors.back() =
      LapMeasure(course, shape).line_at(course.sectors.back().name, LapMeasure(course, shape).from_start_m(s_m));
  const LapMeasure lap(course, shape);
  std::vector<TimingLine> others(course.sectors.begin(), course.sectors.end() - 1);
  std::sort(others.begin(), others.end(),
            [&](const TimingLine& a, const TimingLine& b) { return lap.from_start_m(a) < lap.from_start_m(b); });
  for (std::size_t i = 0; i < others.size(); ++i) {
    const double at_m = lap.from_start_m(others[i]);
    if (std::min(at_m, shape.arcs().length() - at_m) < kLeastSectorM)
      throw io::InputError("A sector line is too near.");
    course.sectors[i] = {course.sectors[i].name, others[i].left, others[i].right};
  }
}

// It stays between its neighbours.
void move_line(Course& course, const RoadShape& shape, std::size_t line, double s_m) {
  const LapMeasure lap(course, shape);
  const double length_m = shape.arcs().length();
  const bool last_before_finish = course.closed && line + 2 == course.sectors.size();
  const double first_m = line > 0        ? lap.from_start_m(course.sectors[line - 1]) + kLeastSectorM
                         : course.closed ? kLeastSectorM
                                         : 0.0;
  const double last_m =
      line + 1 == course.sectors.size()
          ? length_m
          : (last_before_finish ? length_m : lap.from_start_m(course.sectors[line + 1])) - kLeastSectorM;
  if (first_m > last_m) throw io::InputError("The lines on either side are too near. Move one of them first.");
  const double middle_m = (first_m + last_m) / 2.0;
  const double wanted_m = course.closed ? middle_m + std::remainder(lap.from_start_m(s_m) - middle_m, length_m) : s_m;
  course.sectors[line] = lap.line_at(course.sectors[line].name, std::clamp(wanted_m, first_m, last_m));
}

void sort_corners(Course& course, const RoadShape& shape) {
  const LapMeasure lap(course, shape);
  std::stable_sort(course.corners.begin(), course.corners.end(),
                   [&](const auto& a, const auto& b) { return lap.from_start_m(a.s_m) < lap.from_start_m(b.s_m); });
}

bool has_corner_number(const Course& course, const std::string& number) {
  return std::any_of(course.corners.begin(), course.corners.end(),
                     [&](const auto& each) { return each.number == number; });
}

}  // namespace

Course renamed(Course course, const std::string& name) {
  course.name = tidy_name(name);
  if (course.name.empty()) throw io::InputError("A course needs a name.");
  return course;
}

Course copy_named(Course course, const std::string& name) {
  course = renamed(std::move(course), name);
  course.id = id_from_name(course.name);
  course.aliases.clear();
  course.poles.clear();
  course.known_lap.reset();
  course.file.clear();
  return course;
}

Course with_walls(Course course, bool at_the_edges) {
  course.street = at_the_edges;
  return course;
}

Course with_pit_lane_laid_anew(Course course) {
  course.pit_lane = PitRoad{.limit_kmh = course.pit_lane.value_or(PitRoad()).limit_kmh};
  return course;
}

Course with_line_moved(const Course& course, std::size_t line, geo::Wpos near) {
  const RoadShape shape(course);
  const double s_m = shape.arcs().at(shape.index_near(shape.frame().to_local(near)));
  const bool is_finish = course.closed && line + 1 == course.sectors.size();
  Course changed = course;
  is_finish ? move_finish(changed, shape, s_m) : move_line(changed, shape, line, s_m);
  return is_finish || (!course.closed && line == 0) ? with_grid_at_line(std::move(changed), shape) : changed;
}

Course with_corners_stated(Course course, const Site& site) {
  if (has_numbered_corners(course)) return course;
  const RoadShape shape(course, site.frame);
  const track::Road road = shape.curve().even_road(0.0);
  course.corners.clear();
  for (const track::Corner& corner : site.track->corners()) {
    const geo::Pose apex = site.track->pose_at(corner.apex_s_m);
    const double s_m = road.locate_anywhere(apex.position, apex.forward).s_m;
    course.corners.push_back({corner.number, corner.name, rounded_to_cm(shape.wrap_m(s_m))});
  }
  return course;
}

Course with_corner_added(Course course, geo::Wpos near) {
  constexpr double kLeastCornerGapM = 10.0;
  const RoadShape shape(course);
  const double s_m = rounded_to_cm(shape.arcs().at(shape.index_near(shape.frame().to_local(near))));
  for (const track::CornerDef& other : course.corners) {
    if (std::min(shape.wrap_m(std::abs(other.s_m - s_m)), shape.arcs().length() - std::abs(other.s_m - s_m)) <
        kLeastCornerGapM)
      throw io::InputError("There is a corner here already.");
  }
  if (course.corners.size() >= kMaxCorners)
    throw io::InputError(fmt::format("A course holds {} corners.", kMaxCorners));
  int number = 1;
  while (has_corner_number(course, std::to_string(number))) ++number;
  course.corners.push_back({std::to_string(number), "", s_m});
  sort_corners(course, shape);
  return course;
}

Course with_corner_named(Course course, std::size_t corner, const std::string& number, const std::string& name) {
  const std::string tidy = tidy_name(number);
  if (!is_corner_number(tidy)) throw io::InputError("A corner's number is like 6 or 12A.");
  if (course.corners.at(corner).number != tidy && has_corner_number(course, tidy))
    throw io::InputError(fmt::format("Another corner is number {}.", tidy));
  course.corners[corner].number = tidy;
  course.corners[corner].name = tidy_name(name);
  return course;
}

Course without_corner(Course course, std::size_t corner) {
  if (course.corners.size() < 2) throw io::InputError("The last corner stays.");
  course.corners.erase(course.corners.begin() + static_cast<std::ptrdiff_t>(corner));
  return course;
}

Course with_corners_renumbered(Course course) {
  sort_corners(course, RoadShape(course));
  for (std::size_t i = 0; i < course.corners.size(); ++i) course.corners[i].number = std::to_string(i + 1);
  return course;
}

}  // namespace ortholap::course
