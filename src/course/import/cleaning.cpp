// Everything here goes by shape, because many files have no times.

#include "course/import/cleaning.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "geo/units.hpp"

namespace ortholap::course {
namespace {

using Points = std::vector<Vec2>;

std::vector<double> steps_m(const Points& points) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < points.size(); ++i) steps.push_back(geo::distance(points[i - 1], points[i]));
  return steps;
}

// As a logger spaces its points. A person drawing puts many in a bend and none on a straight.
bool is_evenly_sampled(const Points& points) {
  constexpr std::size_t kFewestSamples = 200;
  const std::vector<double> steps = steps_m(points);
  return points.size() >= kFewestSamples && quantile(steps, 0.97) < 4.0 * median(steps);
}

// From how far each point stands off the arc that its neighbours suggest.
double scatter_m(const Points& points) {
  constexpr double kMedianToSigma = 1.48 / 2.09;  // a normal distribution's, over the gain of this difference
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
  return std::min(median(std::move(misses)) * kMedianToSigma, kMaxScatterM);
}

// Each run of points within `radius_m` of its own middle becomes that middle. The ends stay.
Points thinned(const Points& points, double radius_m) {
  Points middles{points.front()};
  for (std::size_t i = 1; i + 1 < points.size();) {
    Vec2 sum = points[i];
    double count = 1.0;
    const auto is_near = [&](std::size_t at) { return geo::distance(points[at], sum / count) < radius_m; };
    for (++i; i + 1 < points.size() && (is_near(i) || is_near(i + 1)); ++i) {
      if (!is_near(i)) continue;
      sum += points[i];
      ++count;
    }
    if (geo::distance(sum / count, points.front()) >= radius_m || middles.size() > 1) middles.push_back(sum / count);
  }
  if (middles.size() > 1 && geo::distance(middles.back(), points.back()) < radius_m) middles.pop_back();
  middles.push_back(points.back());
  return middles;
}

// Where the line comes back, if the step after `from` is a jump: a sudden shift that a later one undoes.
std::optional<std::size_t> end_of_jump(const Points& points, std::size_t from, bool sampled) {
  constexpr double kMinJumpM = 8.0;
  constexpr std::size_t kLongestJump = 400;
  const auto step = [&](std::size_t i) { return points[i + 1] - points[i]; };
  const auto is_onward = [](Vec2 a, Vec2 b) { return geo::dot(geo::unit(a), geo::unit(b)) > 0.9; };
  const double pace_m = geo::length(step(from - 1));
  const Vec2 shift = step(from) - step(from - 1);
  if (geo::length(shift) < std::max(kMinJumpM, 0.8 * pace_m) || geo::length(step(from)) < pace_m) return std::nullopt;
  const std::size_t last = std::min(points.size() - 2, from + (sampled ? kLongestJump : 2));
  for (std::size_t to = from + 2; to <= last; ++to) {
    const Vec2 shift_back = step(to - 1) - step(to);
    if (geo::length(shift + shift_back) > 0.35 * geo::length(shift)) continue;
    if (is_onward(shift, step(from - 1)) && is_onward(shift_back, step(to))) continue;  // two straights
    if (sampled || geo::distance(points[from], points[to]) < 0.25 * geo::length(shift)) return to;
  }
  return std::nullopt;
}

Points without_jumps(const Points& points, bool sampled) {
  constexpr std::size_t kLongestDropped = 4;  // a longer jump is shifted back, since it may hold a corner
  Points kept;
  for (std::size_t i = 0; i < points.size();) {
    kept.push_back(points[i]);
    const auto end = i > 0 && i + 3 < points.size() ? end_of_jump(points, i, sampled) : std::nullopt;
    if (end && *end - i > kLongestDropped) {
      const Vec2 shift = points[i + 1] - points[i] * 2.0 + points[i - 1];
      for (std::size_t j = i + 2; j + 1 < *end; ++j) kept.push_back(points[j] - shift);
    }
    i = end.value_or(i + 1);
  }
  return kept;
}

// A receiver's first fixes may be where it was last switched on, and there is no way back to give them away.
Points without_stray_ends(Points points) {
  constexpr std::size_t kMaxStrays = 10;
  const std::vector<double> steps = steps_m(points);
  if (steps.size() < 4 * kMaxStrays) return points;
  const double leap_m = std::max(100.0, 10.0 * quantile(steps, 0.97));
  const auto is_leap = [&](double step_m) { return step_m > leap_m; };
  const auto tail = std::find_if(steps.end() - kMaxStrays, steps.end(), is_leap);
  points.resize(tail - steps.begin() + 1);
  const auto head = std::find_if(steps.rend() - kMaxStrays, steps.rend(), is_leap);
  points.erase(points.begin(), points.begin() + (steps.rend() - head));
  return points;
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
  constexpr double kMinRadiusM = 1.25;
  constexpr double kStopRadiusM = 12.0;
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 3) return {std::move(points)};
  const bool sampled = logged || is_evenly_sampled(points);
  const double raw_noise_m = sampled ? scatter_m(points) : 0.0;
  if (logged) points = without_stray_ends(std::move(points));
  points = thinned(points, std::max(kMinRadiusM, 2.5 * raw_noise_m));
  points = without_reversals(without_stops(without_jumps(points, sampled), kStopRadiusM + 2.0 * raw_noise_m));
  const double noise_m = sampled ? std::min(scatter_m(points), raw_noise_m) : 0.0;
  return {std::move(points), noise_m};
}

}  // namespace ortholap::course
