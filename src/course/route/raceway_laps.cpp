#include "course/route/raceway_laps.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "course/import/stitch.hpp"
#include "course/route/lap_shape.hpp"

namespace ortholap::course {
namespace {

bool is_raceway(const Street& street) { return street.kind.way == land::WayKind::raceway; }

// The raceways that are joined to this one, or would be but for a short gap. They meet at exactly the same points.
std::vector<Way> raceway_ways(const StreetNetwork& network, int first, bool pit_lanes) {
  constexpr double kGapM = 30.0;
  std::vector<int> found{first};
  std::vector<char> seen(network.streets().size());
  seen[first] = 1;
  std::map<int, Vec2> junctions;
  std::vector<Way> ways;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Street& street = network.streets()[found[i]];
    Way way{street.path.points(), street.name, street.kind.oneway};
    way.points.front() = junctions.try_emplace(street.from, way.points.front()).first->second;
    way.points.back() = junctions.try_emplace(street.to, way.points.back()).first->second;
    for (const Vec2 end : {way.points.front(), way.points.back()}) {
      for (const Spot& spot : network.spots_near(end, kGapM)) {
        if (seen[spot.street] != 0 || !is_raceway(network.streets()[spot.street])) continue;
        seen[spot.street] = 1;
        found.push_back(spot.street);
      }
    }
    const bool is_speck = street.from == street.to && street.path.length_m() < kMinLengthM;
    if ((pit_lanes || !street.pit_lane) && !is_speck) ways.push_back(std::move(way));
  }
  return ways;
}

// Those of the raceway that passes nearest to the point.
std::vector<Route> stitched_laps(const std::vector<Way>& ways, Vec2 point) {
  std::vector<Route> laps;
  try {
    laps = stitch_ways(ways, {});
  } catch (const std::invalid_argument&) {
    return {};  // too many junctions to search; its streets can still be clicked
  }
  std::erase_if(laps, [](const Route& lap) { return !lap.path.closed(); });
  const auto nearest = std::min_element(laps.begin(), laps.end(), [&](const Route& a, const Route& b) {
    return a.path.nearest(point).distance_m < b.path.nearest(point).distance_m;
  });
  if (nearest != laps.end())
    std::erase_if(laps, [own = nearest->network](const Route& lap) { return lap.network != own; });
  return laps;
}

// The middle of the longest part of the lap that has a pit lane beside it.
std::optional<Vec2> beside_pit_lane(const StreetNetwork& network, const Polyline& lap) {
  constexpr double kStepM = 10.0;
  constexpr double kBesideM = 30.0;
  const Polyline even = lap.resampled(kStepM);
  std::optional<Vec2> middle;
  int longest = static_cast<int>(kMinLengthM / kStepM);
  for (int i = 0, run = 0; i < 2 * even.size() && run < even.size(); ++i) {  // twice round: it may span the seam
    const std::vector<Spot> spots = network.spots_near(even.point(i), kBesideM);
    const auto is_pit_lane = [&](const Spot& spot) { return network.streets()[spot.street].pit_lane; };
    run = std::any_of(spots.begin(), spots.end(), is_pit_lane) ? run + 1 : 0;
    if (run <= longest) continue;
    longest = run;
    middle = even.point(i - run / 2);
  }
  return middle;
}

}  // namespace

std::vector<OfferedLap> raceway_laps(const StreetNetwork& network, geo::Wpos place, double reach_m) {
  constexpr double kOnRacewayM = 2.0;
  constexpr double kSameLapM = 12.0;
  const Vec2 point = network.frame().to_local(place);
  const std::vector<Spot> spots = network.spots_near(point, reach_m);
  const auto hit = std::find_if(spots.begin(), spots.end(),
                                [&](const Spot& spot) { return is_raceway(network.streets()[spot.street]); });
  if (hit == spots.end()) return {};
  std::vector<Route> laps = stitched_laps(raceway_ways(network, hit->street, false), point);
  if (laps.empty()) laps = stitched_laps(raceway_ways(network, hit->street, true), point);

  std::vector<OfferedLap> offers;
  for (const Route& lap : laps) {
    const auto is_alike = [&](const OfferedLap& offer) {
      return std::abs(offer.route.length_m - lap.path.length_m()) < kSameLapM;
    };
    if (std::any_of(offers.begin(), offers.end(), is_alike)) continue;
    StreetRoute route = route_over(lap.path, network, kOnRacewayM);
    for (RoutePoint& each : route.points)
      each.kind = StreetKind{land::WayKind::raceway, each.kind.value_or(StreetKind()).level};
    if (const std::optional<Vec2> pits = beside_pit_lane(network, lap.path))
      route.finish = network.frame().to_wpos(*pits);
    std::string name = longest_street(route, kRacewayNamingShare);
    offers.push_back({std::move(route), std::move(name), lap_facts(lap_shape(lap.path))});
  }
  return offers;
}

}  // namespace ortholap::course
