// Where the road's edges and banking differ from what its points state.

#include <algorithm>
#include <cmath>

#include "track/features.hpp"
#include "track/free_radius.hpp"

namespace ortholap::track {
namespace {

constexpr double kMinHalfWidthM = 2.5;  // a car still fits
constexpr double kDividerM = 1.0;       // the least between two roads: room for a wall
constexpr double kTaperPerM = 0.04;     // an edge moves sideways by 1 m in 25

bool is_at_bridge(const Track& track, double s_m) {
  constexpr double kApproachM = 30.0;
  return std::any_of(track.bridges().begin(), track.bridges().end(), [&](const Bridge& bridge) {
    const double half_deck_m = track.ahead_m(bridge.from_s_m, bridge.to_s_m) / 2.0;
    return std::min(std::abs(track.ahead_m(bridge.from_s_m + half_deck_m, s_m)),
                    std::abs(track.ahead_m(bridge.under_s_m, s_m))) < half_deck_m + kApproachM;
  });
}

// Spreads each narrowing along the road, so that no edge has a step.
void taper(const Track& track, std::vector<double>& cuts_m) {
  const int count = static_cast<int>(cuts_m.size());
  const double step_m = kTaperPerM * track.spacing_m();
  for (const int way : {1, -1}) {
    for (int n = 0; n < 2 * count; ++n) {
      const int i = way > 0 ? n : count - 1 - n;
      double& next_m = cuts_m[track.wrap_index(i + way)];
      next_m = std::max(next_m, cuts_m[track.wrap_index(i)] - step_m);
    }
  }
}

// Two parts of the lap that run side by side, as on a boulevard, each get half of the ground between them.
void share_ground(const Track& track, std::vector<Station>& stations, double sign) {
  std::vector<double> cuts_m;
  for (const Station& station : track.stations()) {
    const double edge_m = station.side(sign).edge_m;
    const double room_m = room_beside_m(track, station, sign, edge_m + kDividerM / 2.0) - kDividerM / 2.0;
    cuts_m.push_back(std::max(0.0, edge_m - std::max(room_m, kMinHalfWidthM)));
  }
  taper(track, cuts_m);
  for (std::size_t i = 0; i < stations.size(); ++i) {
    double& edge_m = (sign > 0.0 ? stations[i].left : stations[i].right).edge_m;
    edge_m = std::max(edge_m - cuts_m[i], std::min(edge_m, kMinHalfWidthM));
  }
}

// A real grid box may lie outside a traced road of the usual width, because start straights are wider than the rest.
void make_room_for_pole(const Track& track, std::vector<Station>& stations) {
  constexpr double kCarRoomM = 2.0;  // half a car's width, and as much again
  constexpr double kMaxWideningM = 8.0;
  constexpr double kAheadM = 40.0;
  const Place pole = track.locate_anywhere(track.def().grid.position, track.def().grid.forward);
  const double wanted_m = std::abs(pole.offset_m) + kCarRoomM;
  if (wanted_m > stations[pole.station].side(pole.offset_m).edge_m + kMaxWideningM) return;
  for (Station& station : stations) {
    const double ahead_m = track.ahead_m(pole.s_m, station.s_m);
    const double outside_m = std::max({ahead_m - kAheadM, -ahead_m - kAheadM, 0.0});
    double& edge_m = (pole.offset_m >= 0.0 ? station.left : station.right).edge_m;
    edge_m = std::max(edge_m, wanted_m - outside_m * kTaperPerM);
  }
}

// Each banked stretch leans into the way that it turns as a whole.
void lean_into_bends(const Track& track, std::vector<Station>& stations) {
  const int count = static_cast<int>(stations.size());
  const auto is_flat = [](const Station& station) { return station.banking_rad == 0.0; };
  const auto flat = static_cast<int>(std::find_if(stations.begin(), stations.end(), is_flat) - stations.begin());
  const int start = track.closed() ? flat : 0;
  for (int first = start, end = start; first < start + count; first = ++end) {
    double turn = 0.0;
    for (; end < start + count && !is_flat(track.station(end)); ++end) {
      turn += track.station(end).curvature_per_m * track.station(end).banking_rad;
    }
    for (int i = first; i < end && turn < 0.0; ++i) stations[track.wrap_index(i)].banking_rad *= -1.0;
  }
}

}  // namespace

double room_beside_m(const Track& track, const Station& from, double sign, double wanted_m) {
  if (is_at_bridge(track, from.s_m)) return wanted_m;
  // Twice as far by road as the crow flies: another part of the lap, not more of this bend.
  return free_radius_m(track, from, sign, wanted_m, [&](const Station& other, double gap_m, double /*aside_m*/) {
    return std::abs(track.ahead_m(from.s_m, other.s_m)) > 2.0 * gap_m;
  });
}

std::vector<Station> edged_stations(const Track& track) {
  std::vector<Station> stations = track.stations();
  for (const double sign : {1.0, -1.0}) share_ground(track, stations, sign);
  make_room_for_pole(track, stations);
  lean_into_bends(track, stations);
  return stations;
}

}  // namespace ortholap::track
