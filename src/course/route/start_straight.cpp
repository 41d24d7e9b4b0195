#include "course/route/start_straight.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "course/shape/layout.hpp"
#include "io/error.hpp"

namespace ortholap::course {
namespace {

constexpr double kPitRunM = 290.0;  // the shortest lane, with its ways in and out

bool is_clear_of_lap(const track::Track& track) {
  constexpr double kTightestLaneM = 20.0;
  constexpr double kLaneAndBoxesM = 14.0;
  constexpr double kOwnRoadM = 40.0;
  if (!track.pit_lane()) return false;
  const track::PitLane& pit = *track.pit_lane();
  for (std::size_t i = 0; i < pit.road.stations().size(); ++i) {
    const track::Station& lane = pit.road.stations()[i];
    const double beside_m = track.station(pit.lap_stations[i]).s_m;
    const auto is_in_the_way = [&](const track::Station& other) {
      return std::abs(track.ahead_m(beside_m, other.s_m)) > kOwnRoadM &&
             geo::distance(other.position, lane.position) < kLaneAndBoxesM;
    };
    if (lane.level != 0 || std::abs(lane.curvature_per_m) * kTightestLaneM > 1.0 ||
        std::any_of(track.stations().begin(), track.stations().end(), is_in_the_way))
      return false;
  }
  return true;
}

}  // namespace

Vec2 best_finish(const Polyline& lap, const RouteIndex& route) {
  constexpr double kGentlePerM = 1.0 / 300.0;
  const double step_m = lap.length_m() / lap.size();
  std::vector<double> faults;  // 0 on a wide straight in the open
  for (int i = 0; i < lap.size(); ++i) {
    const StreetKind kind =
        route.under({lap.point(i), lap.direction(lap.s_of(i))}).kind.value_or(StreetKind{land::WayKind::raceway});
    const double bend = std::max(0.0, std::abs(lap.curvature_per_m(i)) / kGentlePerM - 1.0);
    faults.push_back(bend + std::max(0.0, 9.0 - race_width_m(kind)) / 10.0 +
                     (kind.level == land::Level::ground ? 0.0 : 1.0));
  }
  // The grid and the pits need the road round the line. More of it beyond is a good run to the first corner.
  const auto mean_fault = [&](int line, double from_m, double to_m) {
    double sum = 0.0;
    for (int i = static_cast<int>(from_m / step_m); i * step_m < to_m; ++i)
      sum += faults[((line + i) % lap.size() + lap.size()) % lap.size()];
    return sum * step_m / (to_m - from_m);
  };
  constexpr double kGridM = track::kGridSlots * track::kGridSlotGapM + kPoleToLineM;
  int best = 0;
  double least = std::numeric_limits<double>::infinity();
  for (int line = 0; line < lap.size(); line += 3) {
    const double fault = mean_fault(line, -kGridM, 20.0) + 0.5 * mean_fault(line, 0.0, kPitRunM - kGridM) +
                         0.03 * mean_fault(line, -kPitRunM, kPitRunM);
    if (fault >= least) continue;
    least = fault;
    best = line;
  }
  return lap.point(best);
}

bool find_room_for_pits(Course& course) {
  constexpr double kHalfLaneM = 60.0;
  constexpr double kStepM = 10.0;
  constexpr double kBesideM = 7.0;  // from the edge; the track moves the lane clear
  constexpr double kTightestLapM = 45.0;
  const Site site = make_site(course);
  const track::Track& lap = *site.track;
  if (lap.pit_lane()) return true;
  for (const double middle_m : {0.0, -25.0, 25.0, -50.0, 50.0}) {
    const auto spoils = [&](const track::Station& station) {
      return std::abs(lap.ahead_m(middle_m, station.s_m)) < kPitRunM / 2.0 - kStepM &&
             (std::abs(station.curvature_per_m) * kTightestLapM > 1.0 || station.level != 0);
    };
    if (std::any_of(lap.stations().begin(), lap.stations().end(), spoils)) continue;
    for (const double side : {1.0, -1.0}) {
      Course tried = course;
      PitRoad& pit = tried.pit_lane.emplace();
      for (int step = 0; step * kStepM <= 2.0 * kHalfLaneM; ++step) {
        const track::Station& station = lap.station_at(middle_m - kHalfLaneM + step * kStepM);
        pit.line.push_back(site.frame.to_wpos(station.beside(side * (station.side(side).edge_m + kBesideM))));
      }
      try {
        if (!is_clear_of_lap(*make_site(tried).track)) continue;
      } catch (const io::InputError&) {
        continue;  // no lane fits this side
      }
      course = std::move(tried);
      return true;
    }
  }
  return false;
}

}  // namespace ortholap::course
