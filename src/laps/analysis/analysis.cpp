#include "laps/analysis/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "laps/analysis/corner_results.hpp"
#include "laps/placement.hpp"

namespace ortholap::laps {
namespace {

constexpr double kComparisonStepM = 2.0;
constexpr double kMaxComparisons = 10'000.0;
constexpr double kMinSharedM = 20.0;
// Less than this is within what the sampling of a lap can tell.
constexpr double kMinLossS = 0.005;
constexpr std::size_t kCostliestCount = 3;

LapSummary summary_of(const Trace& trace) {
  LapSummary summary{.name = trace.name,
                     .time_s = trace.time_s(),
                     .valid = trace.lap.valid(),
                     .from_rest = trace.lap.from_rest,
                     .finished = trace.finished(),
                     .rewound = trace.lap.rewound};
  for (const std::int64_t sector_ms : trace.lap.sectors_ms) summary.sectors_s.push_back(to_seconds(sector_ms));
  return summary;
}

std::vector<Comparison> compare_along(const Trace& lap, const Trace& reference, track::Section timed) {
  const TimeAlong lap_along(lap);
  const TimeAlong reference_along(reference);
  const track::Section shared{std::max({timed.from_m, lap_along.from_m(), reference_along.from_m()}),
                              std::min({timed.to_m, lap_along.to_m(), reference_along.to_m()})};
  if (!(shared.length_m() >= kMinSharedM)) {
    throw std::invalid_argument("the two laps share no stretch of road; compare laps that go further");
  }
  const int steps = static_cast<int>(std::min(std::ceil(shared.length_m() / kComparisonStepM), kMaxComparisons));
  std::vector<Comparison> points;
  for (int i = 0; i <= steps; ++i) {
    const double s_m = shared.from_m + shared.length_m() * i / steps;
    const Sample ours = sample_at(lap.samples, lap_along.time_s(s_m));
    const Sample theirs = sample_at(reference.samples, reference_along.time_s(s_m));
    points.push_back({.distance_m = s_m - timed.from_m,
                      .position = ours.pose.position,
                      .speed_mps = ours.speed_mps,
                      .reference_speed_mps = theirs.speed_mps,
                      .gap_s = ours.time_s - theirs.time_s,
                      .extra_path_m = ours.distance_m - theirs.distance_m,
                      .left_of_reference_m = cross(theirs.pose.forward, ours.pose.position - theirs.pose.position),
                      .lap = ours,
                      .reference = theirs});
  }
  if (lap.finished() && reference.finished()) points.back().gap_s = lap.time_s() - reference.time_s();
  return points;
}

std::vector<CornerResult> costliest_of(std::vector<CornerResult> corners) {
  std::erase_if(corners, [](const CornerResult& corner) { return corner.loss_s < kMinLossS; });
  std::stable_sort(corners.begin(), corners.end(), [](const auto& a, const auto& b) { return a.loss_s > b.loss_s; });
  corners.resize(std::min(corners.size(), kCostliestCount));
  return corners;
}

std::vector<CornerSpan> track_corners(const track::Track& track, double from_m) {
  std::vector<CornerSpan> spans;
  for (const track::Corner& corner : track.corners()) {
    // A corner may straddle the finish line.
    const double apex_m = corner.apex_s_m - from_m;
    spans.push_back({corner.number, corner.name, apex_m - track.wrap_s(corner.apex_s_m - corner.entry_s_m), apex_m,
                     apex_m + track.wrap_s(corner.exit_s_m - corner.apex_s_m), corner.turns_left ? 1.0 : -1.0});
  }
  std::sort(spans.begin(), spans.end(), [](const auto& a, const auto& b) { return a.apex_m < b.apex_m; });
  return spans;
}

// Its s_m becomes its distance, scaled to end at `length_m` if it is finished.
Trace stretched_to(Trace trace, double length_m) {
  const double own_m = trace.samples.back().distance_m;
  const double scale = trace.finished() && own_m > 0.0 ? length_m / own_m : 1.0;
  for (Sample& sample : trace.samples) sample.s_m = sample.distance_m *= scale;
  return trace;
}

// Adds the lap's way along that stretch, so that its clock and its odometer run on from the last sample.
void append_stretch(Trace& joined, const Trace& lap, const TimeAlong& along, track::Section stretch) {
  constexpr double kLeastStepS = 0.002;
  const Sample first = sample_at(lap.samples, along.time_s(stretch.from_m));
  const Sample last = sample_at(lap.samples, along.time_s(stretch.to_m));
  const Sample before = joined.samples.empty() ? Sample{} : joined.samples.back();
  const auto add = [&](Sample sample) {
    sample.time_s += before.time_s - first.time_s;
    sample.distance_m += before.distance_m - first.distance_m;
    joined.samples.push_back(sample);
  };
  if (joined.samples.empty()) add(first);
  for (const Sample& sample : lap.samples) {
    if (sample.time_s > first.time_s + kLeastStepS && sample.time_s < last.time_s - kLeastStepS) add(sample);
  }
  if (last.time_s > first.time_s) add(last);
}

}  // namespace

Analysis analyse(const Trace& lap, const Trace& reference, const Venue& venue) {
  const track::Track& track = *venue.track;
  if (!track.has_road()) {
    Analysis analysis = analyse_by_distance(lap, reference);
    analysis.title = venue.name;
    return analysis;
  }
  const track::Section timed = track.timed();
  Analysis analysis{venue.name, summary_of(lap), summary_of(reference), compare_along(lap, reference, timed)};
  for (Comparison& point : analysis.points) point.position = track.pose_at(timed.from_m + point.distance_m).position;
  for (const Sample& sample : centreline_trace(track).samples) analysis.road.push_back(sample.pose.position);
  for (const double end_m : sector_ends_m(track)) analysis.sector_lines_m.push_back(end_m - timed.from_m);
  analysis.sector_lines_m.pop_back();
  analysis.corners = corner_results(analysis.points, track_corners(track, timed.from_m));
  analysis.costliest = costliest_of(analysis.corners);
  return analysis;
}

Analysis analyse_by_distance(const Trace& lap, const Trace& reference) {
  const double length_m = (lap.finished() ? lap : reference).samples.back().distance_m;
  Analysis analysis{.lap = summary_of(lap), .reference = summary_of(reference)};
  analysis.points = compare_along(stretched_to(lap, length_m), stretched_to(reference, length_m), {0.0, length_m});
  for (Comparison& point : analysis.points) point.left_of_reference_m = 0.0;
  analysis.corners = corner_results(analysis.points, corners_from_speed(analysis.points));
  analysis.costliest = costliest_of(analysis.corners);
  return analysis;
}

std::span<const Comparison> points_within(const Analysis& analysis, std::optional<track::Section> stretch) {
  const std::vector<Comparison>& points = analysis.points;
  if (!stretch) return points;
  const auto first = std::partition_point(points.begin(), points.end() - 2,
                                          [&](const auto& point) { return point.distance_m < stretch->from_m; });
  const auto end = std::partition_point(first + 2, points.end(),
                                        [&](const auto& point) { return point.distance_m <= stretch->to_m; });
  return {first, end};
}

std::optional<CornerResult> analyse_stretch(const Trace& lap, const Trace& reference, track::Section stretch,
                                            std::span<const CornerSpan> corners) {
  if (lap.samples.size() < 2 || reference.samples.size() < 2) return std::nullopt;
  for (const Trace* trace : {&lap, &reference}) {
    const TimeAlong along(*trace);
    stretch = {std::max(stretch.from_m, along.from_m()), std::min(stretch.to_m, along.to_m())};
  }
  const double apex_m = corners.front().apex_m;
  if (stretch.length_m() < kMinSharedM || apex_m < stretch.from_m || apex_m > stretch.to_m) return std::nullopt;
  std::vector<Comparison> points = compare_along(lap, reference, stretch);
  for (Comparison& point : points) {
    point.distance_m += stretch.from_m;
    point.gap_s = point.lap.time_s - point.reference.time_s;
  }
  return stretch_result(points, corners);
}

std::optional<Trace> best_possible_lap(std::span<const Trace> laps, const Venue& venue) {
  std::vector<Trace> whole;
  std::copy_if(laps.begin(), laps.end(), std::back_inserter(whole),
               [](const Trace& trace) { return trace.finished() && trace.lap.valid() && !trace.lap.rewound; });
  if (whole.size() < 2) return std::nullopt;
  std::stable_sort(whole.begin(), whole.end(), [](const Trace& a, const Trace& b) {
    return std::pair(a.lap.from_rest, a.time_s()) < std::pair(b.lap.from_rest, b.time_s());
  });
  const track::Track& track = *venue.track;
  const track::Section timed =
      track.has_road() ? track.timed() : track::Section{0.0, whole[0].samples.back().distance_m};
  std::vector<double> lines_m{timed.from_m};
  for (const CornerResult& corner : analyse(whole[0], whole[0], venue).corners) {
    const double line_m = timed.from_m + corner.from_m;
    if (corner.has_stretch() && line_m > lines_m.back() + kMinSharedM) lines_m.push_back(line_m);
  }
  lines_m.push_back(timed.to_m);
  std::vector<TimeAlong> along;
  for (Trace& trace : whole) {
    if (!track.has_road()) trace = stretched_to(std::move(trace), timed.to_m);
    along.emplace_back(trace);
  }

  Trace best{.name = "Best possible"};
  for (std::size_t line = 1; line < lines_m.size(); ++line) {
    const track::Section stretch{lines_m[line - 1], lines_m[line]};
    const auto time_s = [&](std::size_t i) { return along[i].time_s(stretch.to_m) - along[i].time_s(stretch.from_m); };
    std::size_t quickest = 0;
    for (std::size_t i = 1; i < whole.size(); ++i) {
      // A lap from a grid beyond the line has not driven all of the first stretch.
      const bool drove_it = !whole[i].lap.from_rest || along[i].from_m() <= stretch.from_m;
      if (drove_it && time_s(i) < time_s(quickest)) quickest = i;
    }
    append_stretch(best, whole[quickest], along[quickest], stretch);
  }
  best.lap.time_ms = to_ms(best.time_s());
  if (track.has_road()) time_sectors(track, best);
  return best;
}

}  // namespace ortholap::laps
