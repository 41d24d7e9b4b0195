#include "course/shape/overlay.hpp"

#include <algorithm>
#include <cmath>

#include "course/shape/arcs.hpp"
#include "geo/quantile.hpp"

namespace ortholap::course {
namespace {

// The nearest place where the path runs roughly the given way.
double nearest_running_s_m(const Polyline& path, Vec2 point, Vec2 forward) {
  constexpr double kWrongWayM = 25.0;
  const auto cost = [&](double s_m) {
    return geo::distance(path.at(s_m), point) + kWrongWayM * (1.0 - geo::dot(path.direction(s_m, 5.0), forward));
  };
  constexpr double kStepM = 4.0;
  double best_s_m = 0.0;
  for (int step = 1; step * kStepM < path.length_m(); ++step) {
    if (cost(step * kStepM) < cost(best_s_m)) best_s_m = step * kStepM;
  }
  return best_s_m;
}

}  // namespace

std::vector<Vec2> matching_points(const Polyline& reference, const Polyline& other) {
  constexpr double kWindowM = 12.0;
  constexpr double kWidestWindowM = 150.0;
  constexpr double kLostM = 15.0;  // further apart than this, the match is not trusted to lead the next one
  double s_m = nearest_running_s_m(other, reference.point(0), reference.direction(0.0, 5.0));
  double window_m = kWindowM;
  std::vector<Vec2> matches;
  for (int i = 0; i < reference.size(); ++i) {
    const Foot foot = other.nearest(reference.point(i), s_m - window_m, s_m + window_m);
    matches.push_back(other.at(foot.s_m));
    const bool lost = foot.distance_m > kLostM;
    s_m = (lost ? s_m : foot.s_m) + reference.segment_m(i);
    window_m = lost ? std::min(window_m + reference.segment_m(i), kWidestWindowM) : kWindowM;
  }
  return matches;
}

std::vector<double> gaps_m(const Polyline& reference, const Polyline& other) {
  const std::vector<Vec2> matches = matching_points(reference, other);
  std::vector<double> gaps(matches.size());
  std::transform(matches.begin(), matches.end(), reference.points().begin(), gaps.begin(), geo::distance);
  return gaps;
}

Polyline running_with(const Polyline& reference, const Polyline& other) {
  Polyline turned = other.reversed();
  if (geo::median(gaps_m(reference, turned)) < geo::median(gaps_m(reference, other))) return turned;
  return other;
}

Polyline blend_tracings(const Polyline& trusted, const Polyline& second) {
  constexpr double kStepM = 2.0;
  constexpr double kAgreementM = 9.0;  // two photos may be out of register by nearly this much
  constexpr double kClearM = 60.0;     // the second counts for nothing this near a disagreement
  constexpr double kFadeM = 150.0;     // and comes back too gently to make a bend
  const auto rounded = [](const Polyline& path) { return path_through(samples_along_arcs(path), path.closed()); };
  const Polyline even = rounded(trusted).resampled(kStepM);
  const std::vector<Vec2> matches = matching_points(even, running_with(even, rounded(second)));

  const int count = even.size();
  std::vector<double> clear_m(count, kClearM + kFadeM);
  const int reach = static_cast<int>((kClearM + kFadeM) / kStepM);
  for (int i = 0; i < count; ++i) {
    if (geo::distance(even.point(i), matches[i]) <= kAgreementM) continue;
    for (int away = -reach; away <= reach; ++away) {
      double& clear = clear_m[((i + away) % count + count) % count];
      clear = std::min(clear, std::abs(away) * kStepM);
    }
  }
  std::vector<Vec2> blended;
  blended.reserve(count);
  for (int i = 0; i < count; ++i) {
    blended.push_back(geo::mix(even.point(i), matches[i], 0.5 * std::max(0.0, clear_m[i] - kClearM) / kFadeM));
  }
  return {std::move(blended), trusted.closed()};
}

}  // namespace ortholap::course
