#include <algorithm>
#include <cmath>

#include "track/features.hpp"

namespace ortholap::track {
namespace {

constexpr double kAbutmentM = 12.0;        // the deck runs this far past the lower road's edges
constexpr double kMinLoopM = 40.0;         // a shorter loop is a kink in the line, not a crossing
constexpr double kMinCrossingSine = 0.25;  // keeps the deck of a glancing crossing finite
constexpr std::size_t kMaxBridges = 64;

bool pieces_cross(const Track& track, int i, int j) {
  const auto straddles = [&](int line, int piece) {
    const Vec2 from = track.station(line).position;
    const Vec2 along = track.station(line + 1).position - from;
    return (geo::cross(along, track.station(piece).position - from) > 0.0) !=
           (geo::cross(along, track.station(piece + 1).position - from) > 0.0);
  };
  return straddles(i, j) && straddles(j, i);
}

bool earlier_is_on_top(const Track& track, const Station& earlier, const Station& later) {
  constexpr double kMaxHintM = 150.0;
  for (const Vec2 top : track.def().bridge_tops) {
    if (geo::distance(top, earlier.position) > kMaxHintM) continue;
    const double s_m = track.locate_anywhere(top).s_m;
    return std::abs(track.ahead_m(s_m, earlier.s_m)) < std::abs(track.ahead_m(s_m, later.s_m));
  }
  return false;
}

Bridge bridge_between(const Track& track, const Station& over, const Station& under) {
  const double sine = std::max(std::abs(geo::cross(over.forward, under.forward)), kMinCrossingSine);
  const double cosine = std::abs(geo::dot(over.forward, under.forward));
  const auto half_width_m = [](const Station& station) { return std::max(station.left.edge_m, station.right.edge_m); };
  const double reach_m = (half_width_m(under) + half_width_m(over) * cosine) / sine + kAbutmentM;
  return {over.position, track.wrap_s(over.s_m - reach_m), track.wrap_s(over.s_m + reach_m), under.s_m};
}

}  // namespace

std::vector<Bridge> find_bridges(const Track& track) {
  const int count = static_cast<int>(track.stations().size());
  const int min_loop = static_cast<int>(kMinLoopM / track.spacing_m());
  std::vector<Bridge> bridges;
  for (int i = 0; i < count && bridges.size() < kMaxBridges; ++i) {
    const Station& earlier = track.station(i);
    const int end = track.closed() ? std::min(count, i + count - min_loop) : count - 1;
    for (int j = i + min_loop; j < end;) {
      const Station& later = track.station(j);
      // The road cannot come back faster than in a straight line, so most stations are skipped.
      const int stations_away = static_cast<int>(geo::distance(earlier.position, later.position) / track.spacing_m());
      if (stations_away <= 2 && pieces_cross(track, i, j)) {
        bridges.push_back(earlier_is_on_top(track, earlier, later) ? bridge_between(track, earlier, later)
                                                                   : bridge_between(track, later, earlier));
      }
      j += std::max(1, stations_away - 2);
    }
  }
  return bridges;
}

}  // namespace ortholap::track
