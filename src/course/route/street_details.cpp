#include "course/route/street_details.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "course/file/field_readers.hpp"

namespace ortholap::course {
namespace {

// A part of the course, in its own distances, along which something stays the same.
struct SameRun {
  track::Section section;
  double value = 0.0;
};

// The part of the track that the course's centreline covers. A stage may have gained straight road at its ends.
track::Section own_part(const Site& site, const Course& course) {
  const track::Track& track = *site.track;
  if (course.closed) return {0.0, track.length_m()};
  const auto s_of = [&](geo::Wpos place, geo::Wpos next, double way) {
    const Vec2 point = site.frame.to_local(place);
    return track.locate_anywhere(point, geo::unit(site.frame.to_local(next) - point) * way).s_m;
  };
  const std::vector<geo::Wpos>& line = course.centreline;
  return {s_of(line[0], line[1], 1.0), s_of(line.back(), line[line.size() - 2], -1.0)};
}

template <typename ValueOf>
std::vector<SameRun> runs_along(const RouteIndex& route, const Site& site, const Course& course,
                                const ValueOf& value_of) {
  constexpr double kStepM = 5.0;
  const track::Section own = own_part(site, course);
  const double length_m = std::floor(own.length_m());
  std::vector<SameRun> runs;
  for (int step = 0; step * kStepM < length_m; ++step) {
    const double value = value_of(route.under(site, own.from_m + (step + 0.5) * kStepM));
    if (runs.empty() || runs.back().value != value) runs.push_back({{step * kStepM}, value});
    runs.back().section.to_m = std::min((step + 1) * kStepM, length_m);
  }
  return runs;
}

// Gives each short run to the longer of its neighbours, until all are long and they are few enough for a course file.
void absorb_short_runs(std::vector<SameRun>& runs, double shortest_m) {
  const auto is_shorter = [](const SameRun& a, const SameRun& b) {
    return a.section.length_m() < b.section.length_m();
  };
  while (runs.size() > 1) {
    const auto run = std::min_element(runs.begin(), runs.end(), is_shorter);
    if (run->section.length_m() >= shortest_m && runs.size() < kMaxListItems) return;
    const bool to_next = run == runs.begin() || (run + 1 != runs.end() && is_shorter(run[-1], run[1]));
    run->value = run[to_next ? 1 : -1].value;
    std::vector<SameRun> merged;
    for (const SameRun& each : runs) {
      if (merged.empty() || merged.back().value != each.value) merged.push_back(each);
      merged.back().section.to_m = each.section.to_m;
    }
    runs = std::move(merged);
  }
}

land::Level level_of(const RoutePoint& point) { return point.kind ? point.kind->level : land::Level::ground; }

}  // namespace

RouteIndex::RouteIndex(const StreetRoute& route, const geo::LocalFrame& frame) : route_(route), frame_(frame) {
  std::vector<Vec2> points = points_of(route, frame);
  if (route.closed) points.push_back(points.front());
  std::vector<SegmentGrid::Segment> segments;
  add_segments(points, 0, segments);
  grid_ = SegmentGrid(std::move(segments));
}

const RoutePoint& RouteIndex::under(geo::Pose pose) const {
  constexpr double kReachM = 60.0;
  constexpr double kAcrossM = 10.0;  // so that a road that crosses counts as further off
  int best = 0;
  double least_m = std::numeric_limits<double>::infinity();
  for (const SegmentGrid::Segment* segment : grid_.near(pose.position, kReachM)) {
    const double off_m = geo::distance(segment->at(segment->share_at(pose.position)), pose.position) +
                         kAcrossM * std::abs(geo::cross(pose.forward, geo::unit(segment->to - segment->from)));
    if (off_m >= least_m) continue;
    least_m = off_m;
    best = segment->index;
  }
  return route_.points[best];
}

const RoutePoint& RouteIndex::under(const Site& site, double s_m) const {
  const geo::Pose pose = site.track->pose_at(s_m);
  // Frames so near each other agree on directions.
  return under({frame_.to_local(site.frame.to_wpos(pose.position)), pose.forward});
}

void take_widths(const RouteIndex& route, const Site& site, double unclassed_m, Course& course) {
  constexpr double kShortestM = 60.0;  // a stretch fades over 40 m
  std::vector<SameRun> runs = runs_along(route, site, course, [&](const RoutePoint& point) {
    return point.kind && point.kind->way != land::WayKind::raceway ? race_width_m(*point.kind) : unclassed_m;
  });
  absorb_short_runs(runs, kShortestM);
  std::map<double, double> lengths_m;
  for (const SameRun& run : runs) lengths_m[run.value] += run.section.length_m();
  course.width_m = std::max_element(lengths_m.begin(), lengths_m.end(), [](const auto& a, const auto& b) {
                     return a.second < b.second;
                   })->first;
  for (const SameRun& run : runs) {
    if (run.value != course.width_m)
      course.stretches.push_back({.from_m = run.section.from_m, .to_m = run.section.to_m, .width_m = run.value});
  }
}

void take_levels(const RouteIndex& route, const Site& site, Course& course) {
  constexpr double kShortestTunnelM = 15.0;
  std::vector<SameRun> runs = runs_along(
      route, site, course, [](const RoutePoint& point) { return level_of(point) == land::Level::tunnel ? 1.0 : 0.0; });
  absorb_short_runs(runs, kShortestTunnelM);
  for (const SameRun& run : runs) {
    if (run.value != 0.0) course.tunnels.push_back(run.section);
  }
  const track::Track& track = *site.track;
  for (const track::Bridge& bridge : track.bridges()) {
    const double half_deck_m = track.ahead_m(bridge.from_s_m, bridge.to_s_m) / 2.0;
    const double over_s_m = bridge.from_s_m + half_deck_m;
    const bool swapped = level_of(route.under(site, bridge.under_s_m)) > level_of(route.under(site, over_s_m));
    const double top_s_m = (swapped ? bridge.under_s_m : over_s_m) + half_deck_m;
    course.bridges.push_back(site.frame.to_wpos(track.pose_at(top_s_m).position));
  }
}

void take_names(const RouteIndex& route, const Site& site, Course& course) {
  constexpr double kBeyondM = 15.0;
  constexpr double kLeastApartM = 6.0;
  constexpr double kNamedStraightM = 300.0;
  const track::Track& track = *site.track;
  const track::Section own = own_part(site, course);
  const auto own_m = [&](double s_m) { return std::floor(track.wrap_s(s_m) - own.from_m); };
  const auto is_own = [&](double s_m) { return own_m(s_m) >= 1.0 && own_m(s_m) < own.length_m() - kLeastApartM; };
  std::vector<track::Corner> bends = track.bends();
  std::sort(bends.begin(), bends.end(), [](const auto& a, const auto& b) { return a.apex_s_m < b.apex_s_m; });
  std::map<std::string, int> uses;
  for (std::size_t i = 0; i < bends.size() && course.corners.size() < kMaxListItems; ++i) {
    const track::Corner& bend = bends[i];
    std::string name = route.under(site, bend.exit_s_m + kBeyondM).street;
    for (const double s_m : {bend.apex_s_m, bend.entry_s_m - kBeyondM}) {
      const std::string& other = route.under(site, s_m).street;
      if (!other.empty() && (name.empty() || (uses.contains(name) && !uses.contains(other)))) name = other;
    }
    const bool crowded = !course.corners.empty() && own_m(bend.apex_s_m) - course.corners.back().s_m < kLeastApartM;
    if (!name.empty() && is_own(bend.apex_s_m) && !crowded) {
      const int use = ++uses[name];
      course.corners.push_back({"", use == 1 ? name : fmt::format("{} {}", name, use), own_m(bend.apex_s_m)});
    }

    const track::Corner& next = bends[(i + 1) % bends.size()];
    const double straight_m =
        track.closed() ? track.wrap_s(next.entry_s_m - bend.exit_s_m) : next.entry_s_m - bend.exit_s_m;
    const bool overlap = track.closed() && straight_m > track.wrap_s(next.apex_s_m - bend.apex_s_m);
    const std::string& street = route.under(site, bend.exit_s_m + straight_m / 2.0).street;
    if (straight_m > kNamedStraightM && !overlap && !street.empty() && is_own(bend.exit_s_m) && is_own(next.entry_s_m))
      course.straights.push_back({street, {own_m(bend.exit_s_m), own_m(next.entry_s_m)}});
  }
}

}  // namespace ortholap::course
