#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/route/street_route.hpp"

// Routes on other people's maps, for the tests and the benchmark.
namespace ortholap::test {

struct City {
  std::string name;
  geo::TileId tile;
  land::LoadedMap map;

  geo::Wpos at(double share_east, double share_south) const {
    return geo::from_mercator(geo::point_in(tile, share_east, share_south));
  }
};

// One for each tile in the reference data's map/city.
std::vector<City> heavy_cities(const std::filesystem::path& data_dir);

// Three to seven places in a ring of 0.3 to 1.3 km across, thrown at the city with no regard for its streets.
std::vector<course::Waypoint> seeded_waypoints(const City& city, int seed);

// Evenly spaced round a circuit, with the first that share of a step beyond its finish line.
std::vector<course::Waypoint> waypoints_round(const course::Course& circuit, int count, double phase);

// From any kind of source.
std::shared_ptr<const course::StreetNetwork> streets_round(const course::Course& circuit,
                                                           const std::filesystem::path& map,
                                                           course::NetworkOptions options);

}  // namespace ortholap::test
