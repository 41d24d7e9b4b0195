#include "course/import/up_and_back.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "course/course.hpp"
#include "geo/quantile.hpp"

namespace ortholap::course {
namespace {

// How far apart the log runs, at equal distances before and after a place. A hairpin's legs soon part.
double parting_m(const Polyline& log, double s_m, double enough_m) {
  double widest_m = 0.0;
  for (const double reach_m : {150.0, 100.0, 60.0, 30.0}) {
    if (widest_m < enough_m) widest_m = std::max(widest_m, geo::distance(log.at(s_m - reach_m), log.at(s_m + reach_m)));
  }
  return widest_m;
}

std::vector<double> turnarounds_s_m(const Polyline& log, double noise_m) {
  constexpr double kStepM = 4.0;
  constexpr double kOneTurnM = 200.0;
  const double most_m = 20.0 + 3.0 * noise_m;
  std::vector<double> found;
  double least_m = 0.0;
  for (int step = 25; step * kStepM < log.length_m() - 100.0; ++step) {
    const double s_m = step * kStepM;
    const double apart_m = parting_m(log, s_m, most_m);
    if (apart_m >= most_m) continue;
    const bool is_new = found.empty() || s_m > found.back() + kOneTurnM;
    if (is_new) found.push_back(s_m);
    if (!is_new && apart_m >= least_m) continue;
    found.back() = s_m;
    least_m = apart_m;
  }
  return found;
}

// The two lanes of a road are 3.5 m apart, and the two straights of the tightest circuit about twice that.
bool is_same_road(const Polyline& a, const Polyline& b, double noise_m) {
  constexpr int kProbes = 20;
  std::vector<double> gaps;
  gaps.reserve(kProbes);
  for (int i = 0; i < kProbes; ++i) gaps.push_back(b.nearest(a.at(a.length_m() * (i + 0.5) / kProbes)).distance_m);
  return geo::median(gaps) < 5.0 + noise_m && geo::quantile(gaps, 0.85) < 15.0 + 2.0 * noise_m;
}

}  // namespace

std::vector<Polyline> runs_up_and_back(const std::vector<Vec2>& fixes, double noise_m) {
  constexpr std::size_t kMostRuns = 100;
  constexpr double kLongestLogM = 1e6;
  std::vector<Vec2> points;  // far enough apart that noise and stops add little length
  for (const Vec2 fix : fixes) {
    if (points.empty() || geo::distance(points.back(), fix) > 5.0 + 4.0 * noise_m) points.push_back(fix);
  }
  if (points.size() < 2) return {};
  const Polyline log(std::move(points), false);
  if (log.length_m() > kLongestLogM) return {};
  std::vector<double> cuts_s_m = turnarounds_s_m(log, noise_m);
  if (cuts_s_m.empty()) return {};
  cuts_s_m.insert(cuts_s_m.begin(), 0.0);
  cuts_s_m.push_back(log.length_m());
  std::vector<Polyline> legs;
  double all_m = 0.0;
  for (std::size_t i = 1; i < std::min(cuts_s_m.size(), kMostRuns); ++i) {
    all_m += cuts_s_m[i] - cuts_s_m[i - 1];
    if (cuts_s_m[i] - cuts_s_m[i - 1] > kMinLengthM)
      legs.emplace_back(log.between(cuts_s_m[i - 1], cuts_s_m[i]), false);
  }
  // The road is the shortest of the long legs: others may run on to the paddock.
  const auto by_length = [](const Polyline& a, const Polyline& b) { return a.length_m() < b.length_m(); };
  if (legs.size() < 2) return {};
  const double longest_m = std::max_element(legs.begin(), legs.end(), by_length)->length_m();
  std::erase_if(legs, [&](const Polyline& leg) { return leg.length_m() < 0.6 * longest_m; });
  const Polyline road = *std::min_element(legs.begin(), legs.end(), by_length);
  std::vector<Polyline> runs;
  std::optional<bool> first_is_forward;
  double on_road_m = 0.0;
  for (const Polyline& leg : legs) {
    if (!is_same_road(road, leg, noise_m)) continue;
    const double from_s_m = leg.nearest(road.point(0)).s_m;
    const double to_s_m = leg.nearest(road.points().back()).s_m;
    if (std::abs(std::abs(to_s_m - from_s_m) / road.length_m() - 1.0) > 0.1) continue;
    const bool forward = from_s_m < to_s_m;
    first_is_forward = first_is_forward.value_or(forward);
    const Polyline run(leg.between(std::min(from_s_m, to_s_m), std::max(from_s_m, to_s_m)), false);
    runs.push_back(forward == first_is_forward ? run : run.reversed());
    on_road_m += run.length_m();
  }
  return runs.size() > 1 && on_road_m > 0.6 * all_m ? runs : std::vector<Polyline>();
}

}  // namespace ortholap::course
