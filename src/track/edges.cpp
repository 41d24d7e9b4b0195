// Where the road's edges and banking differ from what its points state.

#include <algorithm>
#include <cmath>

#include "track/free_radius.hpp"
#include "track/stages.hpp"

namespace ortholap::track {
namespace {

constexpr double kMinHalfWidthM = 2.5;  // a car still fits
constexpr double kDividerM = 1.0;       // the least between two roads: room for a wall
constexpr double kTaperPerM = 0.04;     // an edge moves sideways by 1 m in 25

// Two parts of the lap that run side by side, as on a boulevard, each get half of the ground between them.
void share_ground(const Road& road, std::span<const Bridge> bridges, std::vector<Station>& stations, double sign) {
  std::vector<double> cuts_m;
  for (const Station& station : road.stations()) {
    const double edge_m = station.side(sign).edge_m;
    const double room_m = room_beside_m(road, bridges, station, sign, edge_m + kDividerM / 2.0) - kDividerM / 2.0;
    cuts_m.push_back(std::max(0.0, edge_m - std::max(room_m, kMinHalfWidthM)));
  }
  spread_peaks(road, cuts_m, kTaperPerM * road.spacing_m());  // so that no edge has a step
  for (std::size_t i = 0; i < stations.size(); ++i) {
    double& edge_m = stations[i].side(sign).edge_m;
    edge_m = std::max(edge_m - cuts_m[i], std::min(edge_m, kMinHalfWidthM));
  }
}

// A real grid box may lie outside a traced road of the usual width, because start straights are wider than the rest.
void make_room_for_pole(const Road& road, const Pose& grid, std::vector<Station>& stations) {
  constexpr double kCarRoomM = 2.0;  // half a car's width, and as much again
  constexpr double kMaxWideningM = 8.0;
  constexpr double kAheadM = 40.0;
  const Place pole = road.locate_anywhere(grid.position, grid.forward);
  const double wanted_m = std::abs(pole.offset_m) + kCarRoomM;
  if (wanted_m > stations[pole.station].side(pole.offset_m).edge_m + kMaxWideningM) return;
  for (Station& station : stations) {
    const double ahead_m = road.ahead_m(pole.s_m, station.s_m);
    const double outside_m = std::max({ahead_m - kAheadM, -ahead_m - kAheadM, 0.0});
    double& edge_m = station.side(pole.offset_m).edge_m;
    edge_m = std::max(edge_m, wanted_m - outside_m * kTaperPerM);
  }
}

// Each banked stretch leans into the way that it turns as a whole.
void lean_into_bends(const Road& road, std::vector<Station>& stations) {
  const int count = static_cast<int>(stations.size());
  const auto is_flat = [](const Station& station) { return station.banking_rad == 0.0; };
  const auto flat = static_cast<int>(std::find_if(stations.begin(), stations.end(), is_flat) - stations.begin());
  const int start = road.closed() ? flat : 0;
  for (int first = start, end = start; first < start + count; first = ++end) {
    double turn = 0.0;
    for (; end < start + count && !is_flat(road.station(end)); ++end) {
      turn += road.station(end).curvature_per_m * road.station(end).banking_rad;
    }
    for (int i = first; i < end && turn < 0.0; ++i) stations[road.wrap_index(i)].banking_rad *= -1.0;
  }
}

}  // namespace

void spread_peaks(const Road& road, std::vector<double>& values, double step) {
  const int count = static_cast<int>(values.size());
  for (const int way : {1, -1}) {
    for (int n = 0; n < 2 * count; ++n) {
      const int i = way > 0 ? n : count - 1 - n;
      double& next = values[road.wrap_index(i + way)];
      next = std::max(next, values[road.wrap_index(i)] - step);
    }
  }
}

double room_beside_m(const Road& road, std::span<const Bridge> bridges, const Station& from, double sign,
                     double wanted_m) {
  if (is_at_bridge(road, bridges, from.s_m)) return wanted_m;
  // Twice as far by road as the crow flies: another part of the lap, not more of this bend.
  return free_radius_m(road, from, sign, wanted_m, [&](const Station& other, double gap_m, double /*aside_m*/) {
    return std::abs(road.ahead_m(from.s_m, other.s_m)) > 2.0 * gap_m;
  });
}

Road with_edges(const Road& road, std::span<const Bridge> bridges, const Pose& grid) {
  std::vector<Station> stations = road.stations();
  for (const double sign : {1.0, -1.0}) share_ground(road, bridges, stations, sign);
  make_room_for_pole(road, grid, stations);
  lean_into_bends(road, stations);
  return road.with(std::move(stations));
}

}  // namespace ortholap::track
