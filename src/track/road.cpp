#include "track/road.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ortholap::track {

Road::Road(std::vector<Station> stations, double length_m, bool closed)
    : stations_(std::move(stations)), length_m_(length_m), closed_(closed) {
  if (!stations_.empty()) spacing_m_ = length_m / static_cast<double>(stations_.size() - (closed ? 0 : 1));
}

double Road::wrap_s(double s_m) const {
  if (s_m >= 0.0 && s_m < length_m_) return s_m;
  if (!closed()) return std::clamp(s_m, 0.0, length_m_);
  const double wrapped_m = s_m - length_m_ * std::floor(s_m / length_m_);
  return wrapped_m >= 0.0 && wrapped_m < length_m_ ? wrapped_m : 0.0;
}

int Road::index_at(double s_m) const {
  return wrap_index(static_cast<int>((wrap_s(s_m) + spacing_m_ / 2.0) / spacing_m_));
}

Pose Road::pose_at(double s_m, double offset_m) const {
  const double index = wrap_s(s_m) / spacing_m_;
  const int before = static_cast<int>(index);
  const Station& from = station(before);
  const Station& to = station(before + 1);
  const Pose middle = geo::mix(Pose{from.position, from.forward}, Pose{to.position, to.forward}, index - before);
  return {middle.position + geo::left_of(middle.forward) * offset_m, middle.forward};
}

double Road::height_at(double s_m) const {
  const double index = wrap_s(s_m) / spacing_m_;
  const int before = static_cast<int>(index);
  return geo::mix(station(before).height_m, station(before + 1).height_m, index - before);
}

bool Road::within(const Section& section, double s_m) const {
  const double into_m = closed() ? wrap_s(s_m - section.from_m) : s_m - section.from_m;
  return into_m >= 0.0 && into_m <= section.length_m();
}

Place Road::locate(Vec2 point, int near_station) const {
  const auto squared_gap = [&](int index) {
    const Vec2 gap = point - station(index).position;
    return geo::dot(gap, gap);
  };
  int nearest = wrap_index(near_station);
  double best = squared_gap(nearest);
  for (const int step : {1, -1}) {
    for (double next = squared_gap(nearest + step); next < best; next = squared_gap(nearest + step)) {
      best = next;
      nearest = wrap_index(nearest + step);
    }
  }

  // Between the normals of two stations, so that distance runs on unbroken however far to the side the point is.
  const Station& here = stations_[nearest];
  const double past_here_m = geo::dot(point - here.position, here.forward);
  const int step = past_here_m >= 0.0 ? 1 : -1;
  const Station& other = station(nearest + step);
  const double span_m = past_here_m - geo::dot(point - other.position, other.forward);
  const double share = span_m * step > 0.0 ? std::min(past_here_m / span_m, 1.0) : 0.0;
  const double offset_m = geo::mix(geo::cross(here.forward, point - here.position),
                                   geo::cross(other.forward, point - other.position), share);
  return {nearest, wrap_s(here.s_m + step * share * spacing_m_), offset_m};
}

Place Road::locate_anywhere(Vec2 point, std::optional<Vec2> direction) const {
  constexpr double kWrongWayPenaltyM = 30.0;  // more than two roads lie apart at a hairpin or a crossing
  int nearest = 0;
  double best_m = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < stations_.size(); ++i) {
    const double misalignment = direction ? (1.0 - geo::dot(*direction, stations_[i].forward)) / 2.0 : 0.0;
    const double cost_m = geo::distance(point, stations_[i].position) + kWrongWayPenaltyM * misalignment;
    if (cost_m < best_m) {
      best_m = cost_m;
      nearest = static_cast<int>(i);
    }
  }
  return locate(point, nearest);
}

}  // namespace ortholap::track
