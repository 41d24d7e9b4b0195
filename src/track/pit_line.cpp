#include "track/pit_line.hpp"

#include <algorithm>
#include <cmath>

#include "geo/easing.hpp"
#include "track/free_radius.hpp"
#include "track/stages.hpp"

namespace ortholap::track {
namespace {

constexpr double kPitStepM = 4.0;
constexpr double kPitMouthM = 80.0;  // in which the lane moves from the lap's asphalt to behind its wall
constexpr double kLongestPitLaneM = 3000.0;

double sign_of(double offset_m) { return offset_m >= 0.0 ? 1.0 : -1.0; }
double edge_at(const Road& lap, const Place& place) { return lap.station(place.station).side(place.offset_m).edge_m; }

// The offsets of the lane's middle where its far edge is the lap's, and where it lies behind the pit wall.
double flush_m(double edge_m) { return std::max(edge_m - kPitLaneHalfWidthM, edge_m / 4.0); }
double behind_wall_m(double edge_m) { return edge_m + kPitGapM + kPitLaneHalfWidthM; }

std::vector<Vec2> even_points(const std::vector<Vec2>& line) {
  std::vector<Vec2> points{line.front()};
  double owed_m = kPitStepM;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double piece_m = geo::distance(line[i - 1], line[i]);
    require(static_cast<double>(points.size()) * kPitStepM + piece_m <= kLongestPitLaneM,
            "pit_lane.line: it is over 3 km long; check each of its places");
    for (; owed_m <= piece_m; owed_m += kPitStepM) points.push_back(geo::mix(line[i - 1], line[i], owed_m / piece_m));
    owed_m -= piece_m;
  }
  return points;
}

// Only the lap between the entry and the exit counts: another part of it may run nearer.
std::vector<PitPoint> located(const Road& lap, const std::vector<Vec2>& points) {
  constexpr double kFurthestEndM = 40.0;
  require(points.size() >= 10, "pit_lane.line: it is under 40 m long; give the whole lane");
  const Place entry = lap.locate_anywhere(points.front(), geo::unit(points[3] - points.front()));
  const Place exit = lap.locate_anywhere(points.back(), geo::unit(points.back() - points[points.size() - 4]));
  const double lap_m = lap.wrap_s(exit.s_m - entry.s_m);
  const double lane_m = static_cast<double>(points.size()) * kPitStepM;
  require(geo::distance(lap.station(entry.station).position, points.front()) < edge_at(lap, entry) + kFurthestEndM &&
              geo::distance(lap.station(exit.station).position, points.back()) < edge_at(lap, exit) + kFurthestEndM,
          "pit_lane.line: an end lies over 40 m from the lap; start it at the entry and end it at the exit");
  require(lap_m > lane_m / 2.0 && lap_m < 2.0 * lane_m,
          "pit_lane.line: it does not run beside the lap; list its places from the entry to the exit");
  std::vector<PitPoint> line;
  line.reserve(points.size());
  for (const Vec2 point : points) {
    int nearest = entry.station;
    const auto gap_m = [&](int index) { return geo::distance(lap.station(index).position, point); };
    for (int step = 0; step * lap.spacing_m() <= lap_m; step += 4) {
      if (gap_m(entry.station + step) < gap_m(nearest)) nearest = entry.station + step;
    }
    line.push_back({point, lap.locate(point, nearest)});
  }
  return line;
}

// A map's lane starts on the lap's centreline, or stops short of the lap. This one starts along the lap's edge.
// `way` is 1 for a line from the entry, and -1 for one that is listed from the exit.
std::vector<PitPoint> with_first_end_joined(const Road& lap, std::vector<PitPoint> line, double way) {
  const auto is_off_lap = [&](const PitPoint& point) {
    return std::abs(point.on_lap.offset_m) > edge_at(lap, point.on_lap);
  };
  auto first = std::find_if(line.begin(), line.end(), is_off_lap);
  require(first != line.end(), "pit_lane.line: it lies on the lap; move it to one side");
  const double sign = sign_of(first->on_lap.offset_m);
  while (first != line.begin() && sign * first[-1].on_lap.offset_m > flush_m(edge_at(lap, first->on_lap))) --first;
  const Place from = first->on_lap;
  line.erase(line.begin(), first);

  const double aside_m = sign * from.offset_m - flush_m(edge_at(lap, from));
  const int steps = static_cast<int>(std::clamp(9.0 * aside_m, 3.0 * kPitStepM, kPitMouthM) / kPitStepM);
  for (int step = 1; step <= steps; ++step) {
    const double s_m = from.s_m - way * step * kPitStepM;
    const double out_m =
        flush_m(lap.station_at(s_m).side(sign).edge_m) + aside_m * geo::smooth_step(1.0 - 1.0 * step / steps);
    const Vec2 position = lap.pose_at(s_m, sign * out_m).position;
    line.insert(line.begin(), {position, lap.locate(position, lap.index_at(s_m))});
  }
  return line;
}

// Which points belong to a passage under the lap, as at Yas Marina.
std::vector<bool> underpass_points(const Road& lap, const std::vector<PitPoint>& line) {
  constexpr int kReachPoints = 7;
  const int count = static_cast<int>(line.size());
  std::vector<bool> under(line.size());
  for (int i = 1; i < count; ++i) {
    const Place& here = line[i].on_lap;
    if (here.offset_m * line[i - 1].on_lap.offset_m > 0.0 || std::abs(here.offset_m) > edge_at(lap, here)) continue;
    for (int near = std::max(0, i - kReachPoints); near < std::min(count, i + kReachPoints); ++near) under[near] = true;
  }
  return under;
}

// Smooths the line and pushes it out by turns, since a map's lane and our centreline can be metres out of register.
std::vector<PitPoint> cleared(const Road& lap, std::vector<PitPoint> line) {
  constexpr int kPasses = 10;  // each spreads a kink by 3 m
  const std::vector<bool> under = underpass_points(lap, line);
  const std::size_t last = line.size() - 1;
  for (int pass = 0; pass < kPasses; ++pass) {
    const std::vector<PitPoint> before = line;
    for (std::size_t i = 1; i < last; ++i) {
      const auto pushed = [&](std::size_t index) {
        const Place& place = before[index].on_lap;
        const double edge_m = edge_at(lap, place);
        const double from_end_m = static_cast<double>(std::min(index, last - index)) * kPitStepM;
        const double wanted_m =
            geo::mix(flush_m(edge_m), behind_wall_m(edge_m), geo::smooth_step(geo::ramp(from_end_m, 0.0, kPitMouthM)));
        const double short_m = under[index] ? 0.0 : std::max(0.0, wanted_m - std::abs(place.offset_m));
        return before[index].position +
               geo::left_of(lap.station(place.station).forward) * (sign_of(place.offset_m) * short_m);
      };
      line[i].position = (pushed(i - 1) + pushed(i) * 2.0 + pushed(i + 1)) / 4.0;
      line[i].on_lap = lap.locate(line[i].position, before[i].on_lap.station);
    }
  }
  return line;
}

// Along the straight with the finish line, leaving room at each end for the way in and out.
std::vector<Vec2> made_line(const Road& lap) {
  constexpr double kStraightRadiusM = 250.0;
  constexpr double kLongestHalfM = 340.0;
  constexpr double kShortestLaneM = 120.0;
  const auto straight_m = [&](int way) {
    int steps = 0;
    while (steps * lap.spacing_m() < std::min(kLongestHalfM, lap.length_m() / 5.0) &&
           std::abs(lap.station(way * steps).curvature_per_m) * kStraightRadiusM < 1.0 &&
           lap.station(way * steps).level == 0) {
      ++steps;
    }
    return steps * lap.spacing_m();
  };
  const Section lane{kPitMouthM - straight_m(-1), straight_m(1) - kPitMouthM};
  if (lane.length_m() < kShortestLaneM) return {};

  double turn = 0.0;
  for (const Station& station : lap.stations()) turn += station.curvature_per_m;
  for (const double sign : {sign_of(turn), -sign_of(turn)}) {  // the infield first
    std::vector<Vec2> line;
    bool fits = true;
    for (int step = 0; fits && step * kPitStepM <= lane.length_m(); ++step) {
      const Station& station = lap.station_at(lane.from_m + step * kPitStepM);
      const double edge_m = station.side(sign).edge_m;
      // The circle reaches across the lane, its boxes and the near half of another road.
      const double wanted_m = (behind_wall_m(edge_m) + kPitLaneHalfWidthM + kPitBoxWidthM + kPitGapM + edge_m) / 2.0;
      fits =
          free_radius_m(lap, station, sign, wanted_m, [](const Station&, double, double) { return true; }) >= wanted_m;
      line.push_back(station.beside(sign * behind_wall_m(edge_m)));
    }
    if (fits) return line;
  }
  return {};
}

}  // namespace

std::vector<PitPoint> pit_line(const Road& lap, const std::vector<Vec2>& stated) {
  require(lap.closed() || stated.empty(), "pit_lane: a stage has none; leave it out");
  const std::vector<Vec2> rough = stated.empty() && lap.closed() ? made_line(lap) : stated;
  if (rough.empty()) return {};
  std::vector<PitPoint> line = located(lap, even_points(rough));
  for (const double way : {1.0, -1.0}) {
    line = with_first_end_joined(lap, std::move(line), way);
    std::reverse(line.begin(), line.end());
  }
  return cleared(lap, std::move(line));
}

}  // namespace ortholap::track
