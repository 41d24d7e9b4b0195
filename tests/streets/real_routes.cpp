#include "streets/real_routes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "course/site.hpp"
#include "course/streets/street_tiles.hpp"
#include "io/files.hpp"
#include "map_writer/map_writer.hpp"

namespace ortholap::test {

std::vector<City> heavy_cities(const std::filesystem::path& data_dir) {
  std::vector<City> cities;
  for (const auto& entry : std::filesystem::directory_iterator(data_dir / "map/city")) {
    const geo::TileId id = tile_named_by(entry.path());
    auto tile = std::make_shared<const land::MapTile>(
        land::decode_map_tile(id, io::read_file(entry.path(), land::kMostMapBytes)));
    cities.push_back({entry.path().stem().string(), id, {{id, std::move(tile)}}});
  }
  std::sort(cities.begin(), cities.end(), [](const City& a, const City& b) { return a.name < b.name; });
  return cities;
}

std::vector<course::Waypoint> seeded_waypoints(const City& city, int seed) {
  std::mt19937 random(seed);
  const auto between = [&](double low, double high) {
    return geo::mix(low, high, std::ldexp(static_cast<double>(random()), -32));
  };
  const double radius = between(0.1, 0.3);  // of the tile's side
  const double east = between(radius + 0.05, 0.95 - radius);
  const double south = between(radius + 0.05, 0.95 - radius);
  const int count = static_cast<int>(between(3.0, 8.0));
  const double way = between(-1.0, 1.0) < 0.0 ? -1.0 : 1.0;
  std::vector<course::Waypoint> waypoints;
  for (int i = 0; i < count; ++i) {
    const double angle = way * 2.0 * std::numbers::pi * (i + between(0.0, 0.7)) / count;
    const double out = radius * between(0.6, 1.0);
    waypoints.push_back({city.at(east + out * std::cos(angle), south + out * std::sin(angle))});
  }
  return waypoints;
}

std::vector<course::Waypoint> waypoints_round(const course::Course& circuit, int count, double phase) {
  const course::Site site = course::make_site(circuit);
  std::vector<course::Waypoint> waypoints;
  waypoints.reserve(count);
  for (int i = 0; i < count; ++i)
    waypoints.push_back(
        {site.frame.to_wpos(site.track->pose_at(site.track->length_m() * (i + phase) / count).position)});
  return waypoints;
}

std::shared_ptr<const course::StreetNetwork> streets_round(const course::Course& circuit,
                                                           const std::filesystem::path& map,
                                                           course::NetworkOptions options) {
  const course::StreetTiles tiles = course::read_street_tiles({.map = map.string()}, circuit.centreline);
  return std::make_shared<const course::StreetNetwork>(tiles.map, circuit.grid, options);
}

}  // namespace ortholap::test
