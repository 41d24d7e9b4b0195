#include "view/world/road_surface.hpp"

#include <algorithm>
#include <cmath>

#include "geo/easing.hpp"
#include "land/light.hpp"

namespace ortholap::view {
namespace {

constexpr double kShoulderM = 2.0;
constexpr double kNearWallM = 6.0;  // from the edge; a wall that is further off stands on the land
constexpr double kBridgeRampM = 110.0;
constexpr double kDeckShadeM = 2.0;  // beyond the deck's own edge

}  // namespace

RoadSurface::RoadSurface(const track::Road& road, std::span<const track::Bridge> bridges) : road_(&road) {
  for (const track::Station& station : road.stations()) {
    double lift_m = 0.0;
    bool covered = station.tunnel || station.level < 0;
    for (const track::Bridge& bridge : bridges) {
      // A course with no heights has its two roads on one level, so the upper is raised, for the eye alone.
      const double half_m = road.ahead_m(bridge.from_s_m, bridge.to_s_m) / 2.0;
      const double middle_m = road.wrap_s(bridge.from_s_m + half_m);
      const double lacking_m = kUnderpassM - (road.height_at(middle_m) - road.height_at(bridge.under_s_m));
      const double ramp_m = std::min(kBridgeRampM, std::abs(road.ahead_m(middle_m, bridge.under_s_m)) / 2.0 - half_m);
      const double from_deck_m = std::abs(road.ahead_m(middle_m, station.s_m)) - half_m;
      lift_m = std::max(lift_m, lacking_m * geo::smooth_step(geo::ramp(from_deck_m, std::max(ramp_m, 1.0), 0.0)));
      if (std::abs(road.ahead_m(bridge.under_s_m, station.s_m)) > 2.0 * half_m) continue;
      const track::Place above = road.locate(station.position, road.index_at(middle_m));
      const track::Station& deck = road.station(above.station);
      covered = covered || (deck.level > station.level &&
                            std::abs(above.offset_m) < deck.side(above.offset_m).edge_m + kDeckShadeM);
    }
    heights_m_.push_back(station.height_m + lift_m);
    covered_.push_back(covered);
  }
}

double RoadSurface::reach_m(int station, double side) const {
  const track::Station& at = road_->station(station);
  const track::Side& beside = at.side(side);
  const bool near_wall = beside.wall_m > 0.0 && beside.wall_m < beside.edge_m + kNearWallM;
  const double reach_m =
      std::max(near_wall ? beside.wall_m + land::kWallWidthM : beside.edge_m + kShoulderM, beside.apron_m);
  // Inside a hairpin it would fold over.
  return at.curvature_per_m * side > 0.0 ? std::min(reach_m, 0.95 / std::abs(at.curvature_per_m)) : reach_m;
}

double RoadSurface::height_m(int station, double offset_m) const {
  const int index = road_->wrap_index(station);
  return heights_m_[index] - offset_m * std::tan(road_->stations()[index].banking_rad);
}

Vec3 RoadSurface::point(int station, double offset_m) const {
  return at_height(road_->station(station).beside(offset_m), height_m(station, offset_m));
}

double RoadSurface::height_m(const track::Place& place) const {
  const double along = road_->ahead_m(road_->station(place.station).s_m, place.s_m) / road_->spacing_m();
  return geo::mix(height_m(place.station, place.offset_m),
                  height_m(place.station + (along < 0.0 ? -1 : 1), place.offset_m), std::abs(along));
}

bool RoadSurface::holds(const track::Place& place) const {
  return std::abs(place.offset_m) <= reach_m(place.station, place.offset_m < 0.0 ? -1.0 : 1.0);
}

}  // namespace ortholap::view
