#include "course/shape/arcs.hpp"

#include <algorithm>
#include <cmath>

#include "geo/quantile.hpp"

namespace ortholap::course {
namespace {

constexpr double kCollinearM = 0.12;     // six decimals of a degree are 0.11 m
constexpr double kSharpCornerRad = 1.1;  // a point that turns more marks a street corner, not a place on an arc
constexpr double kSampleStepM = 3.0;
constexpr double kIndependentM = 8.0;  // points closer than this share their errors, and so their weight
// What the guesses along one chord count for together. Nobody leaves a bend untraced for long, so a long chord is
// good evidence of a straight.
constexpr double kChordWeight = 0.4;
constexpr double kChordWeightPerM = 1.0 / 100.0;

// The angle between a chord and the road at one of its ends. Where a straight meets a bend, the bend's short chord
// takes nearly all of the turn.
double end_angle_rad(const Polyline& path, int point, double chord_m, double neighbour_m) {
  const double turn = path.turn_rad(point);
  if (std::abs(turn) > kSharpCornerRad) return 0.0;
  return turn * neighbour_m * neighbour_m / (neighbour_m * neighbour_m + chord_m * chord_m);
}

// How far the middle of each arc stands to the right of its chord.
std::vector<double> bulges_m(const Polyline& path) {
  std::vector<double> bulges;
  std::vector<double> sizes;
  for (int i = 0; i < path.segment_count(); ++i) {
    const double chord_m = path.segment_m(i);
    const double a = end_angle_rad(path, i, chord_m, path.segment_m(i - 1));
    const double b = end_angle_rad(path, i + 1, chord_m, path.segment_m(i + 1));
    bulges.push_back(a * b > 0.0 ? chord_m / 4.0 * (2.0 * a * b / (a + b)) : 0.0);
    if (bulges.back() != 0.0) sizes.push_back(std::abs(bulges.back()));
  }
  // A tracing is about equally careful all the way round, so a bulge far above the usual is really a straight.
  const double most_m = std::max(1.0, 3.0 * geo::median(sizes));
  for (double& bulge : bulges) bulge = std::clamp(bulge, -most_m, most_m);
  return bulges;
}

}  // namespace

Polyline simplified(const Polyline& path, double tolerance_m) {
  constexpr int kMaxSpan = 256;  // bounds the work on any input
  const int last = path.segment_count();
  const int span = std::clamp(last / 2, 1, kMaxSpan);
  std::vector<std::pair<int, int>> spans;
  for (int from = (last - 1) / span * span; from >= 0; from -= span)
    spans.emplace_back(from, std::min(from + span, last));
  std::vector<Vec2> kept{path.point(0)};
  while (!spans.empty()) {
    const auto [from, to] = spans.back();
    spans.pop_back();
    const Vec2 forward = geo::unit(path.point(to) - path.point(from));
    int furthest = from;
    double furthest_m = tolerance_m;
    for (int i = from + 1; i < to; ++i) {
      const double off_m = std::abs(geo::cross(forward, path.point(i) - path.point(from)));
      if (off_m > furthest_m) {
        furthest = i;
        furthest_m = off_m;
      }
    }
    if (furthest == from) {
      kept.push_back(path.point(to));
    } else {
      spans.emplace_back(furthest, to);
      spans.emplace_back(from, furthest);
    }
  }
  return {std::move(kept), path.closed()};
}

std::vector<Sample> samples_along_arcs(const Polyline& tracing) {
  // Points that a program has put along a chord say nothing about the road.
  const Polyline path = simplified(tracing, kCollinearM);
  const std::vector<double> bulges = bulges_m(path);
  std::vector<Sample> samples;
  for (int i = 0; i < path.segment_count(); ++i) {
    const double chord_m = path.segment_m(i);
    samples.push_back({path.point(i), std::min(1.0, (path.segment_m(i - 1) + chord_m) / 2.0 / kIndependentM)});
    const Vec2 right = geo::right_of(geo::unit(path.point(i + 1) - path.point(i)));
    const int steps = static_cast<int>(chord_m / kSampleStepM);
    for (int step = 1; step < steps; ++step) {
      const double t = static_cast<double>(step) / steps;
      samples.push_back({geo::mix(path.point(i), path.point(i + 1), t) + right * (4.0 * bulges[i] * t * (1.0 - t)),
                         (kChordWeight + kChordWeightPerM * chord_m) / steps});
    }
  }
  if (!path.closed()) samples.push_back({path.points().back()});
  return samples;
}

Polyline path_through(const std::vector<Sample>& samples, bool closed) {
  std::vector<Vec2> points(samples.size());
  std::transform(samples.begin(), samples.end(), points.begin(), [](const Sample& sample) { return sample.position; });
  return {std::move(points), closed};
}

}  // namespace ortholap::course
