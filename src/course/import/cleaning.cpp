// Everything here goes by shape, because many files have no times.

#include "course/import/cleaning.hpp"

#include <algorithm>
#include <cmath>

#include "geo/quantile.hpp"
#include "geo/units.hpp"

namespace ortholap::course {
namespace {

using Points = std::vector<Vec2>;

std::vector<double> steps_m(const Points& points) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < points.size(); ++i) steps.push_back(geo::distance(points[i - 1], points[i]));
  return steps;
}

// As a logger spaces its points, with each step like the last, or all of them short. A person drawing puts many in a
// bend and few on a straight.
bool is_evenly_sampled(const Points& points) {
  constexpr std::size_t kFewestSamples = 200;
  constexpr double kShortestDrawnStepM = 12.0;
  const std::vector<double> steps = steps_m(points);
  if (points.size() < kFewestSamples) return false;
  std::vector<double> ratios;
  for (std::size_t i = 1; i < steps.size(); ++i)
    ratios.push_back(std::max(steps[i], steps[i - 1]) / std::min(steps[i], steps[i - 1]));
  return geo::quantile(steps, 0.9) < kShortestDrawnStepM || geo::quantile(std::move(ratios), 0.9) < 1.3;
}

// From how far each point stands off the arc that its neighbours suggest. Corners add to that where fixes are far
// apart, so it goes by the quietest quarter.
double scatter_m(const Points& points) {
  constexpr double kQuartileToSigma = 3.14 / 2.09;  // a normal distribution's, over the gain of this difference
  constexpr double kMaxScatterM = 8.0;
  constexpr std::size_t kFewestPoints = 30;
  if (points.size() < kFewestPoints) return 0.0;
  std::vector<double> misses;
  for (std::size_t i = 2; i + 2 < points.size(); ++i) {
    const Vec2 forward = geo::unit(points[i + 2] - points[i - 2]);
    const auto stand_off = [&](std::size_t at) {
      return geo::cross(forward, points[at] - geo::mix(points[at - 1], points[at + 1], 0.5));
    };
    misses.push_back(std::abs(stand_off(i) - (stand_off(i - 1) + stand_off(i + 1)) / 2.0));
  }
  return std::min(geo::quantile(std::move(misses), 0.25) * kQuartileToSigma, kMaxScatterM);
}

// Neighbours are averaged in pairs, again and again, until each step is long and clear of the noise.
Points thinned(const Points& points, double noise_m) {
  constexpr double kMinStepM = 1.5;
  constexpr double kSigmas = 3.5;
  struct Cluster {
    Vec2 middle;
    double count = 1.0;
  };
  std::vector<Cluster> clusters(points.size());
  std::transform(points.begin(), points.end(), clusters.begin(), [](Vec2 point) { return Cluster{point}; });
  constexpr int kMaxPasses = 24;
  for (int pass = 0; pass < kMaxPasses; ++pass) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
      Cluster a = clusters[i];
      if (i + 1 < clusters.size()) {
        const Cluster b = clusters[i + 1];
        const double least_m = std::max(kMinStepM, kSigmas * noise_m * std::sqrt(1.0 / a.count + 1.0 / b.count));
        if (geo::distance(a.middle, b.middle) < least_m) {
          a = {geo::mix(a.middle, b.middle, b.count / (a.count + b.count)), a.count + b.count};
          ++i;
        }
      }
      clusters[kept++] = a;
    }
    if (kept == clusters.size()) break;
    clusters.resize(kept);
  }
  Points middles(clusters.size());
  std::transform(clusters.begin(), clusters.end(), middles.begin(),
                 [](const Cluster& cluster) { return cluster.middle; });
  return middles;
}

// A step that is quite unlike those round it.
struct Leap {
  std::size_t from = 0;
  Vec2 shift;
  double pace_m = 0.0;
  // No car could have made it. A sharp turn is no faster than its neighbours, and missed fixes lie along the road.
  bool impossible = false;
};

std::vector<Leap> leaps_in(const Points& points, double noise_m) {
  const double least_m = 8.0 + 6.0 * noise_m;  // more than noise gives once in a million steps
  const int last = static_cast<int>(points.size()) - 2;
  const auto step = [&](int i) {
    i = std::clamp(std::abs(i > last ? 2 * last - i : i), 0, last);
    return points[i + 1] - points[i];
  };
  const auto median_round = [](int i, int reach, const auto& value) {
    std::vector<double> values;
    for (int k = i - reach; k <= i + reach; ++k) values.push_back(value(k));
    return geo::median(std::move(values));
  };
  std::vector<Leap> leaps;
  for (int i = 0; i <= last; ++i) {
    if (std::max(geo::distance(step(i), step(i - 1)), geo::distance(step(i), step(i + 1))) < least_m) continue;
    const Vec2 usual{median_round(i, 2, [&](int k) { return step(k).x; }),
                     median_round(i, 2, [&](int k) { return step(k).y; })};
    const Vec2 shift = step(i) - usual;
    // At one fix a second, a car in a chicane changes its step by 20 m and more.
    const double swerve_m = median_round(i, 4, [&](int k) { return geo::distance(step(k), step(k + 1)); });
    if (geo::length(shift) < least_m + 2.0 * swerve_m) continue;
    const double pace_m = median_round(i, 4, [&](int k) { return geo::length(step(k)); });
    const bool onward =
        geo::length(usual) > 0.5 + 2.0 * noise_m && geo::dot(geo::unit(step(i)), geo::unit(usual)) > 0.85;
    leaps.push_back(
        {static_cast<std::size_t>(i), shift, pace_m, !onward && geo::length(step(i)) > pace_m + least_m / 2.0});
  }
  return leaps;
}

// The later leap that undoes this one, if there is one.
const Leap* undoing_leap(const std::vector<Leap>& leaps, std::size_t first) {
  constexpr std::size_t kMaxLeapsInJump = 12;
  constexpr double kLongestJumpM = 600.0;  // further on, a match would be chance
  const Leap& out = leaps[first];
  for (std::size_t i = first + 1; i < std::min(leaps.size(), first + kMaxLeapsInJump); ++i) {
    const Leap& back = leaps[i];
    if (static_cast<double>(back.from - out.from) * std::min(out.pace_m, back.pace_m) > kLongestJumpM) break;
    if (!out.impossible && !back.impossible) continue;
    const double slack = out.impossible && back.impossible ? 0.45 : 0.3;
    if (geo::length(out.shift + back.shift) < std::min(slack * geo::length(out.shift), 60.0)) return &back;
  }
  return nullptr;
}

// Shifts the fixes within each jump back, since they may hold a corner. Returns how many jumps had no way back.
int mend_jumps(Points& points, double noise_m, int& mended) {
  const std::vector<Leap> leaps = leaps_in(points, noise_m);
  std::vector<bool> undone(leaps.size());
  int unmended = 0;
  for (std::size_t first = 0; first < leaps.size(); ++first) {
    if (undone[first]) continue;
    const Leap* back = undoing_leap(leaps, first);
    if (back == nullptr || undone[back - leaps.data()]) {
      unmended += leaps[first].impossible ? 1 : 0;
      continue;
    }
    undone[back - leaps.data()] = true;
    ++mended;
    const Vec2 shift = (leaps[first].shift - back->shift) / 2.0;
    for (std::size_t i = leaps[first].from + 1; i <= back->from; ++i) points[i] -= shift;
  }
  return unmended;
}

// Out to one point and straight back: a slip of the mouse or of the keys, or a jump among jumps.
Points without_spikes(const Points& points) {
  constexpr double kMaxBaseShare = 0.2;
  constexpr double kMinLegM = 30.0;
  Points kept{points.front()};
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    const double leg_m = std::min(geo::distance(kept.back(), points[i]), geo::distance(points[i], points[i + 1]));
    if (leg_m < kMinLegM || geo::distance(kept.back(), points[i + 1]) > kMaxBaseShare * leg_m)
      kept.push_back(points[i]);
  }
  kept.push_back(points.back());
  return kept;
}

// Whether the fixes [first, end) lie far off the way from those before them to those after.
bool is_stray(const Points& points, std::size_t first, std::size_t end) {
  constexpr double kLongestStraightM = 2500.0;
  const auto runs_into = [&](std::size_t a, std::size_t b, std::size_t c) {
    const double longer_m = std::max(geo::distance(points[a], points[b]), geo::distance(points[b], points[c]));
    return longer_m < kLongestStraightM &&
           geo::dot(geo::unit(points[b] - points[a]), geo::unit(points[c] - points[b])) > 0.9;
  };
  if (first == 0) return !runs_into(end - 1, end, end + 1);
  if (end == points.size()) return !runs_into(first - 2, first - 1, first);
  const double detour_m = geo::distance(points[first - 1], points[first]) + geo::distance(points[end - 1], points[end]);
  return detour_m > 3.0 * geo::distance(points[first - 1], points[end]) && !runs_into(first - 2, first - 1, first);
}

// A few fixes far from the rest: where the receiver was last switched on, or jumps too tangled to shift back.
Points without_strays(const Points& points) {
  const std::vector<double> steps = steps_m(points);
  const double leap_m = std::max(100.0, 10.0 * geo::quantile(steps, 0.9));
  const std::size_t few = std::clamp<std::size_t>(points.size() / 20, 2, 100);
  Points kept;
  std::size_t kept_to = 0;
  const auto keep = [&](std::size_t first, std::size_t end) {
    kept.insert(kept.end(), points.begin() + static_cast<std::ptrdiff_t>(first),
                points.begin() + static_cast<std::ptrdiff_t>(end));
    kept_to = end;
  };
  for (std::size_t first = 0, end = 1; end <= points.size(); ++end) {
    if (end < points.size() && steps[end - 1] < leap_m) continue;
    if (end - first > few) keep(first > kept_to && is_stray(points, kept_to, first) ? first : kept_to, end);
    first = end;
  }
  if (kept_to == 0 || (kept_to < points.size() && !is_stray(points, kept_to, points.size())))
    keep(kept_to, points.size());
  return kept;
}

// A receiver that stands still wanders a long way within a small circle.
Points without_stops(const Points& points, double radius_m) {
  Points kept;
  for (std::size_t i = 0; i < points.size();) {
    kept.push_back(points[i]);
    std::size_t last = i;
    double wandered_m = 0.0;
    for (; last + 1 < points.size() && geo::distance(points[i], points[last + 1]) < radius_m; ++last) {
      wandered_m += geo::distance(points[last], points[last + 1]);
    }
    i = wandered_m > 4.0 * radius_m ? last : i + 1;
  }
  return kept;
}

// Short steps back: what is left of a stop, a spin, or two drawn lines that overlap at their join.
Points without_reversals(const Points& points) {
  constexpr double kShortStepM = 15.0;
  constexpr double kReversalRad = geo::deg_to_rad(125.0);
  Points kept;
  for (const Vec2 point : points) {
    while (kept.size() > 1) {
      const Vec2 in = kept.back() - kept[kept.size() - 2];
      const Vec2 out = point - kept.back();
      if (std::min(geo::length(in), geo::length(out)) > kShortStepM || std::abs(angle_rad(in, out)) < kReversalRad)
        break;
      kept.pop_back();
    }
    kept.push_back(point);
  }
  return kept;
}

}  // namespace

CleanLine cleaned(Points points, bool logged) {
  constexpr double kStopRadiusM = 12.0;
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 3) return {std::move(points)};
  const bool sampled = logged || is_evenly_sampled(points);
  const double raw_noise_m = sampled ? scatter_m(points) : 0.0;
  const std::size_t given = points.size();
  int jumps = 0;
  int mended = 0;
  if (sampled) {
    mend_jumps(points, raw_noise_m, mended);
    points = without_strays(points);
    jumps = mend_jumps(points, raw_noise_m, mended);  // a large jump may hide a small one
  }
  points = without_spikes(points);
  const std::size_t strays = given - std::min(given, points.size());
  points = thinned(points, raw_noise_m);
  points = without_reversals(without_stops(points, kStopRadiusM + 2.0 * raw_noise_m));
  const double noise_m = sampled ? std::min(scatter_m(points), raw_noise_m) : 0.0;
  return {std::move(points), noise_m, jumps, mended, strays};
}

}  // namespace ortholap::course
