#include "course/shape/polyline.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace ortholap::course {

Polyline::Polyline(std::vector<Vec2> points, bool closed) : points_(std::move(points)), closed_(closed) {
  const auto same = [](Vec2 a, Vec2 b) { return geo::distance(a, b) < 0.01; };
  points_.erase(std::unique(points_.begin(), points_.end(), same), points_.end());
  while (closed_ && points_.size() > 1 && same(points_.front(), points_.back())) points_.pop_back();
  if (points_.size() < 2) throw std::invalid_argument("the line has no length; give at least two different points");
  s_m_.reserve(points_.size() + 1);
  s_m_.push_back(0.0);
  for (int i = 0; i < segment_count(); ++i) s_m_.push_back(s_m_.back() + segment_m(i));
}

Vec2 Polyline::point(int index) const {
  if (index >= 0 && index < size()) return points_[index];
  return points_[closed_ ? (index % size() + size()) % size() : std::clamp(index, 0, size() - 1)];
}

double Polyline::turn_rad(int index) const {
  if (!closed_ && (index <= 0 || index >= size() - 1)) return 0.0;
  return angle_rad(point(index) - point(index - 1), point(index + 1) - point(index));
}

double Polyline::curvature_per_m(int index) const {
  const double turn = turn_rad(index);
  return turn == 0.0 ? 0.0 : 2.0 * turn / (segment_m(index - 1) + segment_m(index));
}

double Polyline::wrap(double s_m) const {
  return std::clamp(closed_ ? s_m - length_m() * std::floor(s_m / length_m()) : s_m, 0.0, length_m());
}

double Polyline::index_at(double s_m) const {
  s_m = wrap(s_m);
  const auto after = std::upper_bound(s_m_.begin(), s_m_.end() - 1, s_m);
  return static_cast<double>(after - s_m_.begin() - 1) + (s_m - after[-1]) / (*after - after[-1]);
}

Vec2 Polyline::at(double s_m) const {
  const double index = index_at(s_m);
  const int whole = static_cast<int>(index);
  return geo::mix(point(whole), point(whole + 1), index - whole);
}

// Lagrange's cubic through the four nearest points, by distance along the path.
Vec2 Polyline::smoothly_at(double s_m) const {
  if (size() < 4) return at(s_m);
  s_m = wrap(s_m);
  int first = static_cast<int>(index_at(s_m)) - 1;
  if (!closed_) first = std::clamp(first, 0, size() - 4);
  const auto knot = [&](int index) {
    if (index < 0) return s_m_[index + size()] - length_m();
    return index > segment_count() ? s_m_[index - size()] + length_m() : s_m_[index];
  };
  Vec2 sum;
  for (int i = first; i < first + 4; ++i) {
    double weight = 1.0;
    for (int j = first; j < first + 4; ++j) {
      if (j != i) weight *= (s_m - knot(j)) / (knot(i) - knot(j));
    }
    sum += point(i) * weight;
  }
  return sum;
}

Vec2 Polyline::direction(double s_m, double reach_m) const {
  s_m = wrap(s_m);
  return geo::unit(at(s_m + reach_m) - at(s_m - reach_m));
}

Foot Polyline::nearest(Vec2 target, double from_s_m, double to_s_m) const {
  Foot best{.distance_m = std::numeric_limits<double>::infinity()};
  const double span_m = closed_ ? to_s_m - from_s_m : wrap(to_s_m) - wrap(from_s_m);
  int index = std::min(static_cast<int>(index_at(from_s_m)), segment_count() - 1);
  double covered_m = s_m_[index] - wrap(from_s_m);
  for (int seen = 0; seen < segment_count() && covered_m <= span_m; ++seen) {
    const double size_m = s_m_[index + 1] - s_m_[index];
    const Vec2 forward = (point(index + 1) - point(index)) / size_m;
    const Vec2 reach = target - point(index);
    const double along_m = std::clamp(geo::dot(reach, forward), 0.0, size_m);
    const double distance_m = geo::distance(reach, forward * along_m);
    if (distance_m < best.distance_m) best = {s_m_[index] + along_m, distance_m, geo::cross(forward, reach)};
    covered_m += size_m;
    if (++index == segment_count()) {
      if (!closed_) break;
      index = 0;
    }
  }
  return best;
}

Polyline Polyline::reversed() const { return {{points_.rbegin(), points_.rend()}, closed_}; }

std::vector<double> Polyline::even_distances(double step_m) const {
  const int steps = std::max(4, static_cast<int>(std::round(length_m() / step_m)));
  std::vector<double> distances(closed_ ? steps : steps + 1);
  for (std::size_t i = 0; i < distances.size(); ++i) distances[i] = length_m() * static_cast<double>(i) / steps;
  return distances;
}

Polyline Polyline::resampled(double step_m) const {
  std::vector<Vec2> even;
  for (const double s_m : even_distances(step_m)) even.push_back(at(s_m));
  return {std::move(even), closed_};
}

Polyline Polyline::resampled_smoothly(double step_m) const {
  std::vector<Vec2> even;
  for (const double s_m : even_distances(step_m)) even.push_back(smoothly_at(s_m));
  return {std::move(even), closed_};
}

std::vector<Vec2> Polyline::between(double from_s_m, double to_s_m) const {
  const int first = static_cast<int>(index_at(from_s_m)) + 1;
  const int last = static_cast<int>(index_at(to_s_m)) + (closed_ && wrap(to_s_m) < wrap(from_s_m) ? size() : 0);
  std::vector<Vec2> part{at(from_s_m)};
  for (int i = first; i <= last; ++i) part.push_back(point(i));
  part.push_back(at(to_s_m));
  return part;
}

double signed_area_m2(const Polyline& path) {
  double twice = 0.0;
  for (int i = 0; i < path.size(); ++i) twice += geo::cross(path.point(i), path.point(i + 1));
  return twice / 2.0;
}

double total_turning_rad(const Polyline& path) {
  constexpr double kStepM = 10.0;
  const Polyline even = path.resampled(kStepM);
  double sum = 0.0;
  for (int i = 0; i < even.size(); ++i) sum += std::abs(even.turn_rad(i));
  return sum;
}

std::vector<Vec2> crossings(const Polyline& path, int most) {
  constexpr double kStepM = 5.0;
  const Polyline even = path.resampled(kStepM);
  const auto straddles = [&](int line, int piece) {
    const Vec2 along = even.point(line + 1) - even.point(line);
    const auto is_left = [&](int i) { return geo::cross(along, even.point(i) - even.point(line)) > 0.0; };
    return is_left(piece) != is_left(piece + 1);
  };
  std::vector<Vec2> found;
  for (int i = 0; i < even.segment_count() && std::ssize(found) < most; ++i) {
    const int end = even.segment_count() - (i == 0 && even.closed() ? 1 : 0);
    for (int j = i + 2; j < end;) {
      const int steps_away = static_cast<int>(geo::distance(even.point(i), even.point(j)) / kStepM);
      if (steps_away <= 2 && straddles(i, j) && straddles(j, i)) found.push_back(even.point(i));
      j += std::max(1, steps_away - 3);
    }
  }
  return found;
}

int crossing_count(const Polyline& path, int most) {
  return std::min(static_cast<int>(crossings(path, most).size()), most);
}

double angle_rad(Vec2 from, Vec2 to) { return std::atan2(geo::cross(from, to), geo::dot(from, to)); }

}  // namespace ortholap::course
