#include "course/site.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "course/road_points.hpp"
#include "course/shape/layout.hpp"
#include "io/error.hpp"
#include "track/road_curve.hpp"
#include "track/stages.hpp"

namespace ortholap::course {
namespace {

// Straight road that a stage gets at each end: for the grid, and to stop from full speed.
constexpr double kRunUpM = 180.0;
constexpr double kRunOutM = 160.0;

// Gives the length that it adds before the start.
double extend_stage(const Polyline& path, track::TrackDef& def) {
  constexpr double kGapM = 20.0;
  const double start_m = path.nearest(geo::mix(def.gates.front().left, def.gates.front().right, 0.5)).s_m;
  const double finish_m = path.nearest(geo::mix(def.gates.back().left, def.gates.back().right, 0.5)).s_m;
  const auto extend = [&](Vec2 forward, double by_m) {
    int added = 0;
    for (; added * kGapM < by_m; ++added) {
      track::RoadPoint next = def.road.back();
      next.position += forward * kGapM;
      def.road.push_back(next);
    }
    return added * kGapM;
  };
  extend(path.direction(path.length_m()), kRunOutM - (path.length_m() - finish_m));
  std::reverse(def.road.begin(), def.road.end());
  const double run_up_m = extend(-path.direction(0.0), kRunUpM - start_m);
  std::reverse(def.road.begin(), def.road.end());
  return run_up_m;
}

// A course counts distances from its centreline's first point, and a def from its road's, which may lie before it.
void add_details(const Course& course, double run_up_m, track::TrackDef& def) {
  const auto moved = [&](const track::Section& section) {
    return track::Section{section.from_m + run_up_m, section.to_m + run_up_m};
  };
  for (const track::HeightKnot& knot : course.heights) def.heights.push_back({knot.s_m + run_up_m, knot.height_m});
  for (const track::CornerDef& corner : course.corners) {
    def.corners.push_back({corner.number, corner.name, corner.s_m + run_up_m});
  }
  for (const track::NamedSection& straight : course.straights) {
    def.straights.push_back({straight.name, moved(straight.section)});
  }
  for (const track::Section& tunnel : course.tunnels) def.tunnels.push_back(moved(tunnel));
  if (course.drs) {
    def.drs.emplace();
    for (const track::Section& zone : *course.drs) def.drs->push_back(moved(zone));
  }
}

void add_trackside(const Course& course, const geo::LocalFrame& frame, track::TrackDef& def) {
  def.barriers = course.barriers && course.closed && !course.street;
  if (!course.pit_lane || (!course.closed && course.pit_lane->line.empty())) return;
  def.pit_lane = {.limit_kmh = course.pit_lane->limit_kmh, .limited_m = course.pit_lane->limited_m};
  for (const geo::Wpos place : course.pit_lane->line) def.pit_lane->line.push_back(frame.to_local(place));
}

void lay_road(const Course& course, const Polyline& path, track::TrackDef& def) {
  def.road = road_points(course, path);
  const double third_m = path.length_m() / 3.0;
  if (def.gates.empty()) {
    def.gates = gates_across(path, {third_m, 2.0 * third_m}, course.width_m);
  } else if (!course.closed && def.gates.size() == 1) {
    def.gates.insert(def.gates.begin(), gates_across(path, {}, course.width_m).front());
  }
  add_details(course, course.closed ? 0.0 : extend_stage(path, def), def);
}

track::TrackDef track_def(const Course& course, const geo::LocalFrame& frame) {
  track::TrackDef def{.closed = course.closed,
                      .walled = course.street,
                      .grid = {{}, frame.direction({}, course.grid_heading)},
                      .altitude_m = course.altitude_m};
  for (const TimingLine& line : course.sectors) {
    def.gates.push_back({line.name, frame.to_local(line.left), frame.to_local(line.right)});
  }
  for (const geo::Wpos top : course.bridges) def.bridge_tops.push_back(frame.to_local(top));
  if (course.centreline.empty()) return def;
  lay_road(course, centreline_path(course, frame), def);
  add_trackside(course, frame, def);
  return def;
}

// Lines are taken in order, so a lap would otherwise go twice round.
void require_driving_order(const track::Track& track) {
  const std::vector<track::Gate>& gates = track.gates();
  const std::size_t ordered = track.closed() && !gates.empty() ? gates.size() - 1 : gates.size();
  for (std::size_t i = 1; i < ordered && track.has_road(); ++i) {
    if (gates[i].s_m > gates[i - 1].s_m) continue;
    throw std::invalid_argument(
        fmt::format("sectors: \"{}\" comes before \"{}\" on the road; list them in driving order", gates[i].name,
                    gates[i - 1].name));
  }
}

io::InputError named_error(const Course& course, const std::invalid_argument& error) {
  return io::InputError(fmt::format("{}: {}", course.file.empty() ? course.name : course.file, error.what()));
}

}  // namespace

Site make_site(const Course& course) {
  try {
    const geo::LocalFrame frame(course.grid);
    Site site{frame, std::make_shared<const track::Track>(track_def(course, frame))};
    require_driving_order(*site.track);
    return site;
  } catch (const std::invalid_argument& error) {
    throw named_error(course, error);
  }
}

double quick_length_m(const Course& course) {
  if (course.centreline.empty()) return make_site(course).track->timed().length_m();
  try {
    const track::TrackDef def = track::checked_and_rounded(track_def(course, geo::LocalFrame(course.grid)));
    const track::RoadCurve curve(def.road, def.closed);
    if (def.closed) return curve.length_m();
    const track::Road road = curve.even_road(0.0);
    return track::fit_gate(road, def.gates.back()).s_m.value_or(road.length_m()) -
           track::fit_gate(road, def.gates.front()).s_m.value_or(0.0);
  } catch (const std::invalid_argument& error) {
    throw named_error(course, error);
  }
}

}  // namespace ortholap::course
