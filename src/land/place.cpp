#include "land/place.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "land/compose/invented.hpp"
#include "land/compose/mapped_buildings.hpp"
#include "land/compose/mapped_ground.hpp"
#include "land/compose/moorings.hpp"
#include "land/compose/parking.hpp"
#include "land/compose/planting.hpp"

namespace ortholap::land {
namespace {

constexpr double kBoatReachM = 81.0;  // to the middle of a boat that may touch one that shows
static_assert(kHarbourReachM + kBoatReachM * 4.0 / 3.0 <= kMapReachM);

void place_circuit(const Surroundings& around, Scenery& scenery) {
  if (!around.circuit) return;
  scenery.from_track = around.circuit.from_track();
  scenery.corridor = around.circuit.corridor_in(grown(around.reach(), 1.0));
  scenery.lap_mapped = !around.map.empty() || !around.invent;
  if (!scenery.lap_mapped) scenery.stands = around.circuit.circuit().stands();
}

void sort_by_height(std::vector<Building>& buildings) {
  // Whole millimetres, so that no tile's rounding breaks a tie differently. Of two as high, the smaller lies on top.
  const auto rank = [](const Building& building) {
    const Vec2 size = building.box.size();
    return std::pair(building.height_m, -std::round((size.x + size.y) * 1000.0));
  };
  std::stable_sort(buildings.begin(), buildings.end(),
                   [&rank](const Building& a, const Building& b) { return rank(a) < rank(b); });
}

}  // namespace

class Place::Moorings {
 public:
  void add_boats(const LoadedMap& map, const Surroundings& around, Scenery& scenery) {
    const Bounds near = around.frame.bounds(kBoatReachM);
    std::vector<Vehicle> boats;
    for (const PlacedTile& placed : loaded_in(map, around.frame, grown(near, kBoatReachM / 3.0), around.map_zoom)) {
      // Each map tile moors its boats alone, so where two claim one spot the earlier tile's stays.
      const auto earlier = static_cast<std::ptrdiff_t>(boats.size());
      for (Vehicle boat : boats_of(map, {placed.tile->id, around.frame.world_m()})) {
        boat.middle += placed.corner;
        const auto in_the_way = [&boat](const Vehicle& other) { return collide(boat, other); };
        if (contains(near, boat.middle) && std::none_of(boats.begin(), boats.begin() + earlier, in_the_way))
          boats.push_back(boat);
      }
    }
    for (Vehicle& boat : boats) {
      // It lies farther out where the circuit has widened its quay.
      const double overlap_m =
          std::max(-around.circuit.room_at(boat.middle - boat.forward * (boat.length_m / 2.0)), 0.0);
      boat.middle += boat.forward * overlap_m;
      if (overlap_m < 8.0 && around.circuit.room_at(boat.middle) > boat.width_m / 2.0) scenery.boats.push_back(boat);
    }
  }

 private:
  const std::vector<Vehicle>& boats_of(const LoadedMap& map, const geo::TileFrame& frame) {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = boats_.try_emplace({frame.tile(), frame.world_m()});
    if (is_new) entry->second = moor_boats(map, frame);
    return entry->second;
  }

  std::mutex mutex_;
  std::map<std::pair<geo::TileId, double>, std::vector<Vehicle>> boats_;
};

Place::Place(LoadedMap map, int zoom, std::shared_ptr<const Circuit> circuit, Climate climate)
    : map_(std::move(map)),
      zoom_(zoom),
      circuit_(std::move(circuit)),
      climate_(climate),
      moorings_(std::make_shared<Moorings>()) {}

Scenery Place::scenery(const geo::TileFrame& frame, int map_zoom, Detail detail) const {
  Surroundings around{frame, map_zoom, {}, PlacedCircuit(circuit_.get(), frame), detail == Detail::full};
  if (map_zoom >= 0) around.map = loaded_in(map_, frame, frame.bounds(kMapReachM), map_zoom);
  around.town = around.circuit && circuit_->track().walled() && around.map.empty();

  Scenery scenery{.climate = climate_, .built_up = built_up_round(around)};
  // One region for all of a drive, or a border between two would cut through buildings.
  scenery.region = climate_.region_at(circuit_ ? circuit_->home().origin() : geo::Wpos{50.0, 0.0});
  place_circuit(around, scenery);
  add_mapped_areas(around, scenery);
  if (detail != Detail::ground) {
    add_mapped_ways(around, scenery);
    add_mapped_buildings(around, scenery);
    if (around.town) {
      invent_town(around, scenery);
    } else {
      invent_fields(around, scenery);
    }
    sort_by_height(scenery.buildings);
  }
  std::stable_sort(scenery.areas.begin(), scenery.areas.end(),
                   [](const Area& a, const Area& b) { return a.cover < b.cover; });
  if (detail == Detail::ground) return scenery;

  if (!scenery.water.empty() && frame.pixel_m() <= kCoarsestBoatPixelM) moorings_->add_boats(map_, around, scenery);
  if (frame.pixel_m() <= kCoarsestTreePixelM) {
    const FreeGround ground(around, scenery);
    scenery.trees = plant_trees(around, scenery, ground);
    if (frame.pixel_m() <= kCoarsestCarPixelM) scenery.cars = park_cars(around, scenery, ground);
  }
  return scenery;
}

}  // namespace ortholap::land
