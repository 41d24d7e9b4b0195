// Barriers beyond the run-off of a permanent circuit.

#include <algorithm>
#include <cmath>

#include "track/stages.hpp"

namespace ortholap::track {
namespace {

constexpr double kWidestVergeM = 12.0;  // of grass beside a straight
constexpr double kNarrowestVergeM = 4.0;
constexpr double kBeyondGravelM = 2.0;
constexpr double kHalfBarrierM = 0.4;  // two roads side by side share one
constexpr double kOpeningPerM = 0.2;   // a barrier swings out towards a run-off by 1 m in 5,
constexpr double kClosingPerM = 0.35;  // and in towards a narrow place by this
constexpr double kFoldReaches = 3.0;   // the other leg of a bend lies within this many run-offs along the road
constexpr double kFoldSlackM = 1.0;    // so that two barriers overlap where they meet

// Inside a tight bend and across a chicane, the run-offs of the way in and the way out meet, with no barrier between.
// This is the station of the other leg that is nearer than `index` to a point `reach_m` out, if one is.
std::optional<int> facing_station(const Road& road, int index, double sign, double reach_m) {
  const Station& from = road.station(index);
  const Vec2 point = from.beside(sign * reach_m);
  const int window = static_cast<int>(kFoldReaches * reach_m / road.spacing_m());
  std::optional<int> nearest;
  double least_m = reach_m - kFoldSlackM;
  for (int other = index - window; other <= index + window;) {
    const Vec2 position = road.station(other).position;
    const double gap_m = geo::distance(point, position);
    if (gap_m < least_m && std::abs(other - index) * road.spacing_m() <= 2.0 * geo::distance(position, from.position)) {
      least_m = gap_m;
      nearest = road.wrap_index(other);
    }
    other += std::max(1, static_cast<int>((gap_m - least_m) / road.spacing_m()));
  }
  return nearest;
}

std::vector<double> wanted_reaches_m(const Road& road, double sign) {
  const double verge_m = std::clamp(road.length_m() / 250.0, kNarrowestVergeM, kWidestVergeM);
  std::vector<double> reaches_m;
  reaches_m.reserve(road.stations().size());
  for (const Station& station : road.stations()) {
    const Side& side = station.side(sign);
    reaches_m.push_back(std::max(side.edge_m + verge_m, side.gravel_m + kBeyondGravelM));
  }
  spread_peaks(road, reaches_m, kOpeningPerM * road.spacing_m());
  // Run-offs that meet must be equally deep there, or their barriers would miss each other.
  const std::vector<double> own_m = reaches_m;
  for (int i = 0; i < static_cast<int>(own_m.size()); ++i) {
    if (const auto other = facing_station(road, i, sign, own_m[i]))
      reaches_m[*other] = std::max(reaches_m[*other], own_m[i]);
  }
  spread_peaks(road, reaches_m, kOpeningPerM * road.spacing_m());
  return reaches_m;
}

void build_barrier(const Road& road, std::span<const Bridge> bridges, double sign, std::vector<Station>& stations) {
  std::vector<double> inward_m = wanted_reaches_m(road, sign);  // negated, so that narrow places are the peaks
  for (std::size_t i = 0; i < stations.size(); ++i) {
    const Station& station = road.stations()[i];
    inward_m[i] = is_at_bridge(road, bridges, station.s_m)
                      ? -(station.side(sign).edge_m + kVergeWidthM)
                      : kHalfBarrierM - room_beside_m(road, bridges, station, sign, inward_m[i] + kHalfBarrierM);
  }
  spread_peaks(road, inward_m, kClosingPerM * road.spacing_m());

  for (std::size_t i = 0; i < stations.size(); ++i) {
    Side& side = stations[i].side(sign);
    const double wall_m = std::max(-inward_m[i], side.edge_m + kHalfBarrierM);
    if (facing_station(road, static_cast<int>(i), sign, wall_m)) continue;
    side.wall_m = wall_m;
    side.gravel_m = std::min(side.gravel_m, wall_m);
    side.kerb = side.kerb && wall_m >= side.edge_m + kKerbWidthM;
  }
}

}  // namespace

Road with_barriers(const Road& road, std::span<const Bridge> bridges) {
  std::vector<Station> stations = road.stations();
  for (const double sign : {1.0, -1.0}) build_barrier(road, bridges, sign, stations);
  return road.with(std::move(stations));
}

Place across_open_run_off(const Road& road, Vec2 point, const Place& place) {
  constexpr int kReachStations = 60;
  const Side& side = road.station(place.station).side(place.offset_m);
  if (side.wall_m > 0.0 || std::abs(place.offset_m) < side.edge_m + kVergeWidthM) return place;
  const auto gap_m = [&](int index) { return geo::distance(point, road.station(index).position); };
  int nearest = place.station;
  for (int index = place.station - kReachStations; index <= place.station + kReachStations; ++index) {
    if (gap_m(index) < gap_m(nearest)) nearest = index;
  }
  return nearest == place.station ? place : road.locate(point, nearest);
}

}  // namespace ortholap::track
