#include "course/edit/reshape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "course/road_points.hpp"
#include "course/shape/layout.hpp"
#include "io/error.hpp"

namespace ortholap::course {
namespace {

using IndexMap = std::function<double(double)>;

constexpr double kLeastPointGapM = 0.5;
constexpr double kRefilledGapM = 45.0;
constexpr double kUnmovedM = 0.02;  // a spline feels an edit all the way round, ever more faintly

std::vector<ShapePoint> without_repeats(const std::vector<ShapePoint>& points, bool closed) {
  std::vector<ShapePoint> kept;
  const auto is_at = [](const ShapePoint& a, const ShapePoint& b) {
    return geo::distance(a.position, b.position) < kLeastPointGapM;
  };
  for (const ShapePoint& point : points) {
    if (kept.empty() || !is_at(point, kept.back())) kept.push_back(point);
  }
  while (closed && kept.size() > 1 && is_at(kept.front(), kept.back())) kept.pop_back();
  return kept;
}

std::vector<ShapePoint> refilled(const std::vector<ShapePoint>& points, const RoadShape& old) {
  const bool closed = old.points().closed();
  std::vector<track::RoadPoint> knots;
  knots.reserve(points.size());
  for (const ShapePoint& point : points) knots.push_back({point.position});
  if (knots.size() < (closed ? 3U : 2U)) throw io::InputError("Too few points would be left.");
  const track::RoadCurve curve(knots, closed);
  if (curve.length_m() < kMinLengthM || !(curve.length_m() <= kMaxLengthM)) {
    throw io::InputError(fmt::format("A course is {} m to {} km long.", kMinLengthM, kMaxLengthM / 1000.0));
  }
  const std::vector<double>& s_m = curve.point_distances_m();
  std::vector<ShapePoint> filled;
  for (std::size_t i = 0; i < points.size(); ++i) {
    filled.push_back(points[i]);
    if (i + 1 == s_m.size()) break;
    const ShapePoint& next = points[(i + 1) % points.size()];
    if (geo::distance(points[i].position, next.position) < kLongestSplineGapM - 0.01) continue;
    const double next_index = next.old_index + (i + 1 == points.size() ? old.points().size() : 0);
    const int pieces = static_cast<int>(std::ceil((s_m[i + 1] - s_m[i]) / kRefilledGapM));
    for (int piece = 1; piece < pieces; ++piece) {
      const double share = static_cast<double>(piece) / pieces;
      filled.push_back({curve.station_at(geo::mix(s_m[i], s_m[i + 1], share)).position,
                        geo::mix(points[i].old_index, next_index, share)});
    }
  }
  return filled;
}

// Moves distances along the curve.
class DistanceMover {
 public:
  DistanceMover(const RoadShape& old, const RoadShape& now, const IndexMap& new_index)
      : old_(old), now_(now), new_index_(new_index) {}

  std::vector<track::HeightKnot> heights(std::vector<track::HeightKnot> knots) const {
    for (track::HeightKnot& knot : knots) knot.s_m = stored(unwrapped(knot.s_m));
    std::stable_sort(knots.begin(), knots.end(), [](const auto& a, const auto& b) { return a.s_m < b.s_m; });
    return spaced(knots, 1.0);
  }

  std::vector<track::CornerDef> corners(std::vector<track::CornerDef> corners) const {
    for (track::CornerDef& corner : corners) corner.s_m = stored(unwrapped(corner.s_m));
    return spaced(corners, 5.0);
  }

  // False when nothing is left of it.
  bool move(track::Section& section) const {
    const double lap_m = section.to_m < section.from_m ? old_.arcs().length() : 0.0;
    const double one_m = unwrapped(section.from_m);
    const double other_m = unwrapped(section.to_m + lap_m);
    section = {stored(std::min(one_m, other_m)), stored(std::max(one_m, other_m))};
    if (section.to_m == section.from_m) section = {0.0, rounded_to_cm(now_.arcs().length())};  // the whole lap
    return std::abs(other_m - one_m) >= 1.0;
  }

  std::vector<track::Section> sections(const std::vector<track::Section>& before) const {
    std::vector<track::Section> after;
    for (track::Section section : before) {
      if (move(section)) after.push_back(section);
    }
    return after;
  }

 private:
  double unwrapped(double s_m) const { return now_.arcs().at(new_index_(old_.arcs().index_at(s_m))); }
  double stored(double s_m) const { return rounded_to_cm(now_.wrap_m(rounded_to_cm(s_m))); }

  // Where the road has shrunk, a track would refuse those that have come too close.
  template <typename Item>
  std::vector<Item> spaced(const std::vector<Item>& items, double least_m) const {
    const auto too_close = [&](const Item& a, const Item& b) {
      const double apart_m = b.s_m - a.s_m;
      return std::abs(now_.points().closed() ? std::remainder(apart_m, now_.arcs().length()) : apart_m) < least_m;
    };
    std::vector<Item> kept;
    for (const Item& item : items) {
      if (kept.empty() || (!too_close(kept.back(), item) && !too_close(item, kept.front()))) kept.push_back(item);
    }
    return kept;
  }

  const RoadShape& old_;
  const RoadShape& now_;
  const IndexMap& new_index_;
};

// Moves places that lie on or beside the road, so that they lie on or beside it as before.
class PlaceMover {
 public:
  PlaceMover(const RoadShape& old, const RoadShape& now, const IndexMap& new_index)
      : old_(old), now_(now), new_index_(new_index) {}

  void move_all(Course& course) const {
    for (TimingLine& line : course.sectors) {
      const double index = old_.index_of(line);
      line = {line.name, moved(line.left, index), moved(line.right, index)};
    }
    for (geo::Wpos& top : course.bridges) top = moved(top, old_.index_near(local(top)));
    if (course.pit_lane) move_lane(course.pit_lane->line);
    move_grid(course);
  }

 private:
  Vec2 local(geo::Wpos place) const { return old_.frame().to_local(place); }

  Vec2 moved(Vec2 point, double index) const {
    const track::Station before = old_.station_at(index);
    const track::Station after = now_.station_at(new_index_(index));
    const Vec2 reach = point - before.position;
    return after.position +
           geo::rotated({geo::dot(before.forward, reach), geo::cross(before.forward, reach)}, after.forward);
  }

  geo::Wpos moved(geo::Wpos place, double index) const {
    const Vec2 before = local(place);
    const Vec2 after = moved(before, index);
    return geo::distance(before, after) < kUnmovedM ? place : old_.frame().to_wpos(after);
  }

  // It keeps to the part of the lap that it leaves, though another may pass nearer.
  void move_lane(std::vector<geo::Wpos>& line) const {
    constexpr double kSearchM = 60.0;
    if (line.empty()) return;
    Vec2 last = local(line.front());
    double s_m = old_.points().nearest(last).s_m;
    for (geo::Wpos& place : line) {
      const Vec2 point = local(place);
      s_m = old_.points().nearest(point, s_m - kSearchM, s_m + kSearchM + 2.0 * geo::distance(last, point)).s_m;
      last = point;
      place = moved(place, old_.points().index_at(s_m));
    }
  }

  void move_grid(Course& course) const {
    constexpr double kPointerM = 10.0;
    const Vec2 pole = local(course.grid);
    const double index = old_.index_near(pole);
    const Vec2 ahead = pole + old_.frame().direction(pole, course.grid_heading) * kPointerM;
    const Vec2 new_pole = moved(pole, index);
    const Vec2 new_ahead = moved(ahead, index);
    if (geo::distance(pole, new_pole) < kUnmovedM && geo::distance(ahead, new_ahead) < kUnmovedM) return;
    course.grid = old_.frame().to_wpos(new_pole);
    course.grid_heading = old_.frame().heading(new_pole, new_ahead - new_pole);
  }

  const RoadShape& old_;
  const RoadShape& now_;
  const IndexMap& new_index_;
};

}  // namespace

double rounded_to_cm(double metres) { return std::round(metres * 100.0) / 100.0 + 0.0; }  // + 0.0 clears -0

void add_stretch(std::vector<Stretch>& stretches, Stretch stretch, const RoadShape& shape) {
  const double lap_m = rounded_to_cm(shape.chords().length());
  const double length_m = std::min(stretch.to_m - stretch.from_m, lap_m);
  const double from_m = rounded_to_cm(shape.points().wrap(stretch.from_m));
  stretch.from_m = from_m < lap_m || !shape.points().closed() ? from_m : 0.0;
  const double beyond_m = rounded_to_cm(stretch.from_m + length_m - lap_m);
  stretch.to_m = rounded_to_cm(std::min(stretch.from_m + length_m, lap_m));
  stretches.push_back(stretch);
  if (beyond_m < 1.0 || !shape.points().closed()) return;
  stretch.from_m = 0.0;
  stretch.to_m = beyond_m;
  stretches.push_back(stretch);
}

Course with_distances_moved(Course course, const RoadShape& old, const IndexMap& new_index) {
  const std::vector<Stretch> stretches = std::exchange(course.stretches, {});
  const RoadShape plain(course, old.frame());
  const auto along_chords = [&](double s_m) {
    return plain.chords().at(new_index(old.chords().index_at(std::min(s_m, old.chords().length()))));
  };
  for (Stretch stretch : stretches) {
    const double one_m = along_chords(stretch.from_m);
    const double other_m = along_chords(stretch.to_m);
    stretch.from_m = std::min(one_m, other_m);
    stretch.to_m = std::max(one_m, other_m);
    add_stretch(course.stretches, stretch, plain);
  }

  const RoadShape now(course, old.frame());  // road added on one side moves the curve
  const DistanceMover mover(old, now, new_index);
  course.heights = mover.heights(course.heights);
  course.corners = mover.corners(course.corners);
  course.tunnels = mover.sections(course.tunnels);
  if (course.drs) course.drs = mover.sections(*course.drs);
  for (track::NamedSection straight : std::exchange(course.straights, {})) {
    if (mover.move(straight.section)) course.straights.push_back(std::move(straight));
  }
  return course;
}

Course reshaped(const Course& course, const RoadShape& old, const std::vector<ShapePoint>& points) {
  Course changed = course;
  changed.centreline.clear();
  std::vector<double> old_indices;
  for (const ShapePoint& point : refilled(without_repeats(points, course.closed), old)) {
    const int nearest = static_cast<int>(point.old_index) % old.points().size();
    const bool untouched = point.position == old.points().point(nearest);
    changed.centreline.push_back(untouched ? course.centreline[nearest] : old.frame().to_wpos(point.position));
    if (!geo::is_on_map(changed.centreline.back())) throw io::InputError("The road would leave the map.");
    old_indices.push_back(point.old_index);
  }
  if (course.closed) old_indices.push_back(old_indices.front() + old.points().size());
  const IndexMap new_index = [ruler = Ruler(old_indices, course.closed)](double index) {
    return ruler.index_at(index);
  };
  changed = with_distances_moved(std::move(changed), old, new_index);
  PlaceMover(old, RoadShape(changed, old.frame()), new_index).move_all(changed);
  return changed;
}

Course with_grid_at_line(Course course, const RoadShape& shape) {
  const track::Road road = shape.curve().even_road(0.0);
  std::vector<Vec2> middle;
  double narrowest_m = kMaxWidthM;
  for (const track::Station& station : road.stations()) middle.push_back(station.position);
  const double line_m = shape.arcs().at(shape.index_of(course.closed ? course.sectors.back() : course.sectors.front()));
  constexpr int kReachStations = 100;  // the grid may lie ahead of the line
  for (int i = -kReachStations; i <= kReachStations; ++i)
    narrowest_m = std::min(narrowest_m, 2.0 * road.station(road.index_at(line_m) + i).left.edge_m);
  const geo::Pose pole = pole_position({std::move(middle), course.closed}, line_m, narrowest_m);
  course.grid = shape.frame().to_wpos(pole.position);
  course.grid_heading = shape.frame().heading(pole.position, pole.forward);
  return course;
}

}  // namespace ortholap::course
