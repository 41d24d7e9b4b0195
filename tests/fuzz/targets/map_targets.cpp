#include <cmath>

#include "course/route/route_finder.hpp"
#include "fuzz/targets/target.hpp"
#include "land/place.hpp"
#include "land/scenery.hpp"
#include "map_writer/map_writer.hpp"

namespace ortholap::fuzz {
namespace {

using namespace std::string_literals;

// The same tile on both sides of an edge, so that what reaches the edge is joined.
void run_vector_tile(const std::string& bytes) {
  land::LoadedMap map;
  for (const geo::TileId id : {geo::TileId{14, 8529, 5974}, {14, 8530, 5974}})
    map[id] = std::make_shared<land::MapTile>(land::decode_map_tile(id, bytes));
  const land::Place place(map, 14);
  const geo::TileFrame frame({19, 8530 * 32, 5974 * 32}, 2.9e7);
  const geo::Wpos middle = geo::from_mercator(frame.mercator_at(frame.middle()));
  require(place.footing_at(middle) != land::Footing::unknown, "a loaded tile answers for its ground");
  if (const std::optional<land::Street> street = place.nearest_street(middle, 500.0)) {
    require(geo::is_on_map(street->place) && std::isfinite(street->heading.deg), "a street lies on the map");
    require_plain_text(street->name);
  }
  for (const land::Building& building : place.scenery(frame, 14, land::Detail::full).buildings)
    require(building.height_m > 0.0 && building.height_m < 1000.0, "a building has a height");

  const std::vector<course::Waypoint> clicks{{middle},
                                             {geo::from_mercator(geo::point_in({14, 8530, 5974}, 0.04, 0.03))}};
  course::RouteFinder finder(std::make_shared<const course::StreetNetwork>(map, middle));
  for (const bool closed : {false, true}) {
    const course::StreetRoute route = finder.route(clicks, closed);
    require(std::isfinite(route.length_m) && (route.problem || route.stops.size() == 2),
            "a route arrives, or says why not");
  }
}

Seeds vector_tile_seeds() {
  const land::Polygon line{{{-20.0, 40.0}, {90.0, 50.0}, {160.0, 140.0}}};
  return {test::vector_tile_of(
              {{"building",
                {{"render_height", 30.0}, {"colour", "#aabbcc"s}},
                {test::box_ring({-30.0, 5.0}, {20.0, 30.0}), test::box_ring({4066.0, 5.0}, {4116.0, 30.0})}},
               {"water", {{"class", "ocean"s}}, {test::box_ring({60.0, 60.0}, {400.0, 400.0})}},
               {"landcover", {{"class", "wood"s}}, {test::box_ring({0.0, 70.0}, {50.0, 120.0})}},
               {"transportation", {{"class", "pier"s}}, line, false},
               {"transportation", {{"class", "service"s}, {"service", "parking_aisle"s}}, line, false}}),
          test::vector_tile_of(
              {{"roads", {{"kind", "minor_road"s}, {"is_bridge", true}, {"name", "Quai"s}}, line, false}}, 512)};
}

}  // namespace

std::vector<Target> map_targets() { return {{"vector_tile", run_vector_tile, vector_tile_seeds}}; }

}  // namespace ortholap::fuzz
