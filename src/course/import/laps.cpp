#include "course/import/laps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "course/import/cleaning.hpp"
#include "course/import/up_and_back.hpp"
#include "course/shape/arcs.hpp"
#include "course/shape/curve_fit.hpp"
#include "course/shape/overlay.hpp"
#include "geo/quantile.hpp"
#include "geo/units.hpp"

namespace ortholap::course {
namespace {

constexpr double kMinLapM = 150.0;
constexpr double kMaxLogM = 1.0e7;          // the longest 24-hour race covered 5,400 km
constexpr double kSameLapShare = 0.08;      // laps of one layout differ less than this in length
constexpr double kMaxRepeatedShare = 0.25;  // a line that repeats more of itself is more than one lap
constexpr double kMaxSpreadM = 7.0;         // for three quarters of the lap; racing lines differ by less

// A piece of the log between two passes of one place.
struct Lap {
  double from_s_m = 0.0;
  double length_m = 0.0;
};

// The laps of one length that pass one place.
struct Stint {
  std::vector<Lap> laps;  // shortest first
  double total_m = 0.0;
  std::size_t others = 0;  // laps of other lengths
};

// Each time the log goes through a gate across itself at `anchor`.
std::vector<double> passes_s_m(const Polyline& log, int anchor, double reach_m) {
  constexpr double kSameWayCosine = 0.6;
  const Vec2 centre = log.point(anchor);
  const Vec2 forward = log.direction(log.s_of(anchor), 8.0);
  std::vector<double> passes;
  for (int i = 0; i < log.segment_count(); ++i) {
    const double before_m = geo::dot(log.point(i) - centre, forward);
    const double after_m = geo::dot(log.point(i + 1) - centre, forward);
    if (before_m > 0.0 || after_m <= 0.0) continue;
    const double s_m = geo::mix(log.s_of(i), log.s_of(i + 1), before_m / (before_m - after_m));
    if (geo::distance(log.at(s_m), centre) > reach_m || geo::dot(log.direction(s_m, 8.0), forward) < kSameWayCosine)
      continue;
    if (passes.empty() || s_m - passes.back() > kMinLapM) passes.push_back(s_m);
  }
  return passes;
}

Stint longest_stint(const std::vector<double>& passes) {
  std::vector<Lap> laps;
  for (std::size_t i = 1; i < passes.size(); ++i) laps.push_back({passes[i - 1], passes[i] - passes[i - 1]});
  std::sort(laps.begin(), laps.end(), [](const Lap& a, const Lap& b) { return a.length_m < b.length_m; });
  auto best = std::pair(laps.begin(), laps.begin());
  double best_m = 0.0;
  double total_m = 0.0;
  for (auto first = laps.begin(), end = first; first != laps.end(); total_m -= first++->length_m) {
    for (; end != laps.end() && end->length_m <= first->length_m * (1.0 + kSameLapShare); ++end)
      total_m += end->length_m;
    if (total_m > best_m) {
      best = {first, end};
      best_m = total_m;
    }
  }
  return {{best.first, best.second}, best_m, laps.size() - static_cast<std::size_t>(best.second - best.first)};
}

// The car comes back a little to one side, so the end is eased onto the start.
Polyline cut_lap(const Polyline& log, const Lap& lap) {
  constexpr double kEaseM = 100.0;
  std::vector<Vec2> points = log.between(lap.from_s_m, lap.from_s_m + lap.length_m);
  const Vec2 miss = points.front() - points.back();
  double left_m = kEaseM;
  for (std::size_t i = points.size() - 1; i > 0 && left_m > 0.0; --i) {
    const double step_m = geo::distance(points[i], points[i - 1]);
    points[i] += miss * (left_m / kEaseM);
    left_m -= step_m;
  }
  return {std::move(points), true};
}

// Tries places all along the log. One in the pit lane sees whole runs as laps, so those are passed over.
std::optional<Stint> find_stint(const Polyline& log) {
  constexpr int kAnchors = 48;
  std::vector<Stint> stints;
  for (const auto& [reach_m, trust] : {std::pair(10.0, 1.0), std::pair(25.0, 0.7)}) {
    for (int i = 0; i < kAnchors; ++i) {
      Stint stint =
          longest_stint(passes_s_m(log, static_cast<int>(log.index_at(log.length_m() * i / kAnchors)), reach_m));
      stint.total_m *= trust;
      if (!stint.laps.empty()) stints.push_back(std::move(stint));
    }
  }
  std::stable_sort(stints.begin(), stints.end(), [](const Stint& a, const Stint& b) { return a.total_m > b.total_m; });
  double too_long_m = kMaxLengthM;
  for (const Stint& stint : stints) {
    const Lap& usual = stint.laps[stint.laps.size() / 2];
    if (usual.length_m > too_long_m) continue;
    if (repeated_share(cut_lap(log, usual)) < kMaxRepeatedShare) return stint;
    too_long_m = usual.length_m * (1.0 - kSameLapShare);
  }
  return std::nullopt;
}

// The mean of the offsets near their median. With two laps, the one nearer the reference leads.
double agreed_offset_m(std::vector<double> offsets_m, double tolerance_m) {
  std::sort(offsets_m.begin(), offsets_m.end());
  const double low_m = offsets_m[(offsets_m.size() - 1) / 2];
  const double high_m = offsets_m[offsets_m.size() / 2];
  const double middle_m = std::abs(low_m) < std::abs(high_m) ? low_m : high_m;
  double sum_m = 0.0;
  double weights = 0.0;
  for (const double offset_m : offsets_m) {
    const double miss = std::min(std::abs(offset_m - middle_m) / tolerance_m, 1.0);
    const double weight = (1.0 - miss * miss) * (1.0 - miss * miss);  // Tukey's biweight
    sum_m += weight * offset_m;
    weights += weight;
  }
  return sum_m / weights;
}

// A car rounds the corners between two fixes. Cubics show that best, but swing wide where the steps are uneven.
Polyline between_fixes(const Polyline& lap) {
  constexpr double kMaxStepRatio = 3.0;
  if (!lap.closed()) return lap.resampled_smoothly(2.0);
  std::vector<double> ratios(lap.size());
  for (int i = 0; i < lap.size(); ++i) ratios[i] = std::abs(std::log(lap.segment_m(i) / lap.segment_m(i + 1)));
  if (geo::quantile(std::move(ratios), 0.93) < std::log(kMaxStepRatio)) return lap.resampled_smoothly(2.0);
  return path_through(samples_along_arcs(lap), true);
}

Route mean_lap(const std::vector<Polyline>& laps, double noise_m) {
  // A pit stop, a spin and a GPS fault all add steering, so the lap with the least is the one to measure from.
  std::vector<double> turning(laps.size());
  std::transform(laps.begin(), laps.end(), turning.begin(), total_turning_rad);
  const Polyline reference =
      fit_curve(laps[std::min_element(turning.begin(), turning.end()) - turning.begin()], noise_m);
  std::vector<std::vector<Vec2>> matches;
  matches.reserve(laps.size());
  for (const Polyline& lap : laps) matches.push_back(matching_points(reference, between_fixes(lap)));

  std::vector<Vec2> points;
  std::vector<double> misses_m;
  std::vector<double> offsets_m(laps.size());
  for (int i = 0; i < reference.size(); ++i) {
    const Vec2 left = geo::left_of(reference.direction(reference.s_of(i), 4.0));
    for (std::size_t lap = 0; lap < laps.size(); ++lap)
      offsets_m[lap] = geo::dot(matches[lap][i] - reference.point(i), left);
    points.push_back(reference.point(i) + left * agreed_offset_m(offsets_m, 10.0 + 3.0 * noise_m));
    for (const std::vector<Vec2>& lap : matches) misses_m.push_back(geo::distance(lap[i], points.back()));
  }
  const double spread_m = geo::quantile(std::move(misses_m), 0.75);
  const char* passes = reference.closed() ? "laps" : "runs";
  Route route{.path = Polyline(cleaned(std::move(points), false).points, reference.closed()),
              .noise_m = spread_m / std::sqrt(static_cast<double>(laps.size())),
              .how = fmt::format("the mean of {} {}, which agree to {:.1f} m", laps.size(), passes, spread_m),
              .laps = static_cast<int>(laps.size())};
  if (spread_m > kMaxSpreadM + noise_m / 2.0) {
    route.how = fmt::format("the mean of {} {}", laps.size(), passes);
    route.fault =
        fmt::format("the log is too noisy: its laps lie {:.0f} m apart and more, so they do not overlay", spread_m);
  }
  return route;
}

constexpr std::size_t kMaxAveragedLaps = 60;  // more would not lower the noise to speak of

Route mean_run(std::vector<Polyline> runs, double noise_m) {
  if (runs.size() > kMaxAveragedLaps) runs.erase(runs.begin() + kMaxAveragedLaps, runs.end());
  return runs.size() > 1 ? mean_lap(runs, noise_m) : Route{.path = runs[0], .noise_m = noise_m, .how = "one run"};
}

Route stint_route(const Polyline& log, const Stint& stint, double noise_m) {
  const std::size_t count = std::min(stint.laps.size(), kMaxAveragedLaps);
  std::vector<Polyline> laps;
  laps.reserve(count);
  for (std::size_t i = 0; i < count; ++i) laps.push_back(cut_lap(log, stint.laps[(stint.laps.size() - count) / 2 + i]));
  Route route = count > 1 ? mean_lap(laps, noise_m) : Route{.path = laps[0], .noise_m = noise_m, .how = "one lap"};
  if (stint.others > 0) route.how += fmt::format("; {} of another length left out", stint.others);
  return route;
}

// Whether the gap from a line's end to its start is a piece of road that the file left out.
bool ends_meet(const Polyline& line) {
  const Vec2 gap = line.point(0) - line.points().back();
  const double gap_m = geo::length(gap);
  const double share = gap_m / line.length_m();
  const double turn_deg = geo::rad_to_deg(std::max(std::abs(angle_rad(line.direction(line.length_m(), 10.0), gap)),
                                                   std::abs(angle_rad(gap, line.direction(0.0, 10.0)))));
  double longest_m = 0.0;
  for (int i = 0; i < line.segment_count(); ++i) longest_m = std::max(longest_m, line.segment_m(i));
  const bool touching = gap_m < 30.0 || (gap_m < 100.0 && share < 0.03);
  const bool in_line = share < 0.15 && turn_deg < 25.0;
  const bool like_other_steps =
      gap_m < 1.5 * longest_m && (line.size() <= 12 ? share < 0.6 && turn_deg < 100.0 : share < 0.4 && turn_deg < 60.0);
  return line.size() > 2 && (touching || in_line || like_other_steps);
}

Route whole_line(const Polyline& line, double noise_m, bool closed) {
  constexpr double kNoticedGapM = 30.0;
  const double gap_m = geo::distance(line.point(0), line.points().back());
  return {.path = Polyline(line.points(), closed),
          .noise_m = noise_m,
          .how = closed && gap_m > kNoticedGapM
                     ? fmt::format("closed across a gap of {:.0f} m, which --stage leaves open", gap_m)
                     : ""};
}

// Other laps outvote a jump, but a single pass keeps it.
std::vector<Route> with_jumps_mentioned(std::vector<Route> routes, const CleanLine& clean) {
  const int jumps = clean.unmended_jumps;
  for (Route& route : routes) {
    if (clean.stray_points > 0)
      route.notes.push_back(fmt::format("Stray points are left out: {}.", clean.stray_points));
    if (clean.mended_jumps > 0) route.notes.push_back(fmt::format("GPS jumps are undone: {}.", clean.mended_jumps));
    if (jumps == 0 || route.laps > 1) continue;
    route.how += fmt::format("{}GPS jumps that could not be undone: {}, so look at its map",
                             route.how.empty() ? "" : "; ", jumps);
  }
  return routes;
}

}  // namespace

double repeated_share(const Polyline& path) {
  constexpr double kStepM = 5.0;
  constexpr double kSameRoadM = 8.0;
  constexpr std::size_t kKeptInCell = 16;
  const Polyline even = path.resampled(kStepM);
  const auto cell_of = [](double metres) { return static_cast<int>(std::floor(metres / kSameRoadM)); };
  std::map<std::pair<int, int>, std::vector<int>> cells;
  int repeated = 0;
  for (int i = 0; i < even.segment_count(); ++i) {
    const Vec2 at = even.point(i);
    const auto covers = [&](int j) {
      return (i - j) * kStepM > kMinLapM / 2.0 && geo::distance(at, even.point(j)) < kSameRoadM &&
             geo::dot(even.point(i + 1) - at, even.point(j + 1) - even.point(j)) > 0.7 * kStepM * kStepM;
    };
    bool seen = false;
    for (int around = 0; around < 9 && !seen; ++around) {
      const auto cell = cells.find({cell_of(at.x) + around % 3 - 1, cell_of(at.y) + around / 3 - 1});
      seen = cell != cells.end() && std::any_of(cell->second.begin(), cell->second.end(), covers);
    }
    repeated += seen ? 1 : 0;
    if (std::vector<int>& own = cells[{cell_of(at.x), cell_of(at.y)}]; own.size() < kKeptInCell) own.push_back(i);
  }
  return static_cast<double>(repeated) / even.segment_count();
}

std::vector<Route> route_of_runs(std::vector<std::vector<Vec2>> runs) {
  std::vector<Polyline> lines;
  double noise_m = 0.0;
  for (std::vector<Vec2>& run : runs) {
    if (run.size() < 2) continue;
    const Vec2 start = run.front();
    const Vec2 finish = run.back();
    CleanLine clean = cleaned(std::move(run), true);
    if (clean.points.size() < 3) continue;
    clean.points.front() = start;  // cleaning averages the ends away
    clean.points.back() = finish;
    noise_m = std::max(noise_m, clean.noise_m);
    Polyline line(std::move(clean.points), false);
    // A "Start" and a "Finish" may also stand round a whole session of laps.
    if (line.length_m() >= kMinLengthM && line.length_m() <= kMaxLengthM && repeated_share(line) < kMaxRepeatedShare)
      lines.push_back(std::move(line));
  }
  if (lines.empty()) return {};
  Route route = mean_run(std::move(lines), noise_m);
  route.notes.emplace_back("It runs from the logger's own start to its separate finish.");
  return {std::move(route)};
}

std::vector<Route> routes_along(const std::vector<Vec2>& points, bool logged, std::optional<bool> closed) {
  CleanLine clean = cleaned(points, logged);
  if (std::vector<Polyline> runs =
          logged && closed != true ? runs_up_and_back(points, clean.noise_m) : std::vector<Polyline>();
      !runs.empty()) {
    Route route = mean_run(std::move(runs), clean.noise_m);
    route.notes.emplace_back(
        "The log goes up and back along one road. That the first run's direction is the timed one is a guess.");
    return {std::move(route)};
  }
  const auto is_away = [&](Vec2 point) { return geo::distance(point, clean.points.front()) > kMinLengthM / 5.0; };
  if (std::none_of(clean.points.begin(), clean.points.end(), is_away)) return {};
  const Polyline line(std::move(clean.points), false);
  if (line.length_m() < kMinLengthM) return {};
  if (line.length_m() > kMaxLogM) {
    throw std::invalid_argument(
        fmt::format("the line is {:.0f} km long; keep it to {} km, with its points in driving order",
                    line.length_m() / 1000.0, kMaxLogM / 1000.0));
  }
  if (closed == false) return with_jumps_mentioned({whole_line(line, clean.noise_m, false)}, clean);

  std::vector<Route> routes;
  const std::optional<Stint> stint = find_stint(line);
  if (stint) routes.push_back(stint_route(line, *stint, clean.noise_m));
  const double repeats = repeated_share(line);
  const bool all_lap = stint && (stint->laps.size() > 1 || repeats > kMaxRepeatedShare ||
                                 routes[0].path.length_m() > 0.8 * line.length_m());
  if (all_lap) return with_jumps_mentioned(std::move(routes), clean);

  // A road that merely loops once, round a roundabout or over itself, is still one route.
  routes.push_back(whole_line(line, clean.noise_m, closed.value_or(ends_meet(line))));
  routes.back().network = 1;
  if (repeats > kMaxRepeatedShare)
    routes.back().fault = "the line goes over the same ground again, but no two laps agree";
  return with_jumps_mentioned(std::move(routes), clean);
}

}  // namespace ortholap::course
