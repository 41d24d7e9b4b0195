// The figures of docs/streets.md. Times are the processor's, except that of `list`.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <functional>

#include "cli/command.hpp"
#include "course/catalogue.hpp"
#include "course/file/course_file.hpp"
#include "course/route/proposals.hpp"
#include "course/route/raceway_laps.hpp"
#include "course/route/route_course.hpp"
#include "course/site.hpp"
#include "geo/quantile.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "map_writer/map_writer.hpp"
#include "race/race_audit.hpp"
#include "streets/real_routes.hpp"
#include "support/sandbox.hpp"

namespace {

using namespace ortholap;
using Network = std::shared_ptr<const course::StreetNetwork>;

std::filesystem::path data_dir() {
  const std::optional<std::filesystem::path> dir = test::reference_data_dir();
  if (!dir) throw io::InputError("this needs the reference data in ../shared/data");
  return *dir;
}

double processor_ms(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

Network streets_of(const test::City& city) {
  return std::make_shared<const course::StreetNetwork>(city.map, city.at(0.5, 0.5));
}

bool is_off_road(const course::StreetNetwork& network, geo::Wpos place) {
  const std::vector<course::Spot> spots = network.spots_near(network.frame().to_local(place), 15.0);
  return std::none_of(spots.begin(), spots.end(), [&](const course::Spot& spot) {
    const course::StreetKind& kind = network.streets()[spot.street].kind;
    return land::is_road(kind.way) && (kind.way != land::WayKind::motorway || kind.level != land::Level::bridge);
  });
}

int known_circuits() {
  constexpr int kPhases = 5;
  struct Known {
    const char* id;
    const char* map;
    double official_m;
    bool freehand = false;  // where the map has no road
  };
  const course::Catalogue catalogue = course::load_catalogue();
  for (const auto& [id, map, official_m, freehand] :
       {Known{"monaco", "monaco-openmaptiles-2025.mbtiles", 3337.0},
        Known{"monaco", "monaco-shortbread-2025.mbtiles", 3337.0},
        Known{"monaco", "monaco-protomaps-2024.pmtiles", 3337.0}, Known{"baku", "circuits/baku", 6003.0},
        Known{"marina_bay", "circuits/marina_bay", 4940.0}, Known{"marina_bay", "circuits/marina_bay", 4940.0, true}}) {
    const course::Course& circuit = course::find_course(catalogue, id);
    for (const bool raceways : {true, false}) {
      course::RouteFinder finder(test::streets_round(circuit, data_dir() / "map" / map, {raceways}));
      fmt::print("{:<34} {:<8} {:<16}", map, freehand ? "freehand" : "", raceways ? "" : "without raceways");
      for (int phase = 0; phase < kPhases; ++phase) {
        try {
          std::vector<course::Waypoint> waypoints = test::waypoints_round(circuit, 15, 1.0 * phase / kPhases);
          for (course::Waypoint& each : waypoints)
            each.freehand = freehand && is_off_road(finder.network(), each.place);
          const double length_m =
              course::quick_length_m(course::course_from_route(finder.route(waypoints, true), {}).course);
          fmt::print(" {:.0f} m ({:+.1f}%)", length_m, 100.0 * (length_m / official_m - 1.0));
        } catch (const course::RouteRefusal& refusal) {
          fmt::print(" [{}]", refusal.what());
        }
      }
      fmt::print("\n");
    }
  }
  return 0;
}

int raceways() {
  const course::Catalogue catalogue = course::load_catalogue();
  for (const auto& entry : std::filesystem::directory_iterator(data_dir() / "map/circuits")) {
    const course::Course& circuit = course::find_course(catalogue, entry.path().filename().string());
    const course::StreetNetwork network(test::load_map_folder(entry.path()), circuit.grid);
    const std::vector<course::OfferedLap> laps = course::raceway_laps(network, circuit.grid, 30.0);
    fmt::print("{:<18} today {:.0f} m; offered:", circuit.id, course::quick_length_m(circuit));
    for (const course::OfferedLap& lap : laps) fmt::print(" {:.0f}", lap.route.length_m);
    if (!laps.empty() && laps[0].route.finish)
      fmt::print("; the finish is {:.0f} m from the real one",
                 geo::rough_distance_m(*laps[0].route.finish, circuit.centreline[0]));
    fmt::print("\n");
  }
  return 0;
}

int seeded_routes(int count, int laps, const std::optional<std::string>& keep_dir) {
  const std::vector<test::City> cities = test::heavy_cities(data_dir());
  std::vector<course::RouteFinder> finders;
  finders.reserve(cities.size());
  for (const test::City& city : cities) finders.emplace_back(streets_of(city));
  int courses = 0;
  int finished = 0;
  int pit_lanes = 0;
  for (int seed = 1; seed <= count; ++seed) {
    const std::size_t city = seed % cities.size();
    const bool closed = seed % 7 != 0;
    fmt::print("{:>3} {:<26} {:<8}", seed, cities[city].name, closed ? "circuit" : "stage");
    try {
      const course::StreetRoute route = finders[city].route(test::seeded_waypoints(cities[city], seed), closed);
      course::Course made;
      const double fit_ms = processor_ms([&] { made = course::course_from_route(route, {}).course; });
      const auto track = course::make_site(made).track;
      ++courses;
      pit_lanes += track->pit_lane() ? 1 : 0;
      fmt::print("{:>5.0f} m, fitted in {:.0f} ms, {} bridges", track->timed().length_m(), fit_ms,
                 track->bridges().size());
      if (keep_dir) io::write_atomically(fmt::format("{}/{}.json", *keep_dir, seed), course::course_text(made));
      if (laps > 0) {
        const test::RaceAudit race =
            test::audit_race(test::Solo{.track = track, .laps = closed ? laps : 1, .rivals = 19});
        finished += race.faults.empty() ? 1 : 0;
        fmt::print(", {} crashes, {} put back; {}", race.crashes, race.recoveries,
                   race.faults.empty() ? "all 20 finish" : race.faults.front());
      }
      fmt::print("\n");
    } catch (const course::RouteRefusal& refusal) {
      fmt::print("refused {}\n", refusal.what());
    }
    std::fflush(stdout);
  }
  fmt::print("{} of {} give a course, {} with a pit lane. All 20 cars finish on {}.\n", courses, count, pit_lanes,
             finished);
  return 0;
}

// Nine copies of the tile make a city of 5 to 7 km a side, though few of its streets meet across their sides.
test::City ninefold(test::City city) {
  const land::MapTile middle = *city.map.begin()->second;
  for (int index = 0; index < 9; ++index) {
    land::MapTile copy = middle;
    copy.id = {middle.id.z, middle.id.x + index % 3 - 1, middle.id.y + index / 3 - 1};
    city.map.emplace(copy.id, std::make_shared<const land::MapTile>(copy));
  }
  return city;
}

int pointer() {
  for (const test::City& tile : test::heavy_cities(data_dir())) {
    for (const test::City& city : {tile, ninefold(tile)}) {
      Network network;
      const double join_ms = processor_ms([&] { network = streets_of(city); });
      course::RouteFinder finder(network);
      std::vector<double> moves_ms;
      std::vector<double> closings_ms;
      for (int seed = 1; seed <= 20; ++seed) {
        std::vector<course::Waypoint> waypoints = test::seeded_waypoints(city, seed);
        finder.route(waypoints, false);
        closings_ms.push_back(processor_ms([&] { finder.route(waypoints, true); }));
        waypoints.emplace_back();
        for (int spot = 0; spot < 25; ++spot) {
          const int row = spot / 5;
          waypoints.back().place = city.at((spot % 5 + seed / 21.0) / 5.0, (row + seed / 21.0) / 5.0);
          moves_ms.push_back(processor_ms([&] { finder.route(waypoints, false); }));
        }
      }
      fmt::print(
          "{:<26} x{}: {:>6} streets joined in {:>4.0f} ms; pointer: median {:.1f}, most {:.1f} ms; closing: most "
          "{:.1f} ms\n",
          city.name, city.map.size(), network->streets().size(), join_ms, geo::median(moves_ms),
          geo::quantile(moves_ms, 1.0), geo::quantile(closings_ms, 1.0));
    }
  }
  return 0;
}

int proposals() {
  for (const test::City& city : test::heavy_cities(data_dir())) {
    const Network network = streets_of(city);
    for (const double length_m : {1000.0, 3000.0, 5000.0}) {
      std::vector<course::OfferedLap> laps;
      const double took_ms =
          processor_ms([&] { laps = course::propose_circuits(network, city.at(0.5, 0.5), length_m); });
      fmt::print("{} {:.0f} m, in {:.0f} ms:\n", city.name, length_m, took_ms);
      for (const course::OfferedLap& lap : laps) fmt::print("  {} ({})\n", lap.facts, lap.name);
    }
  }
  return 0;
}

int long_list() {
  test::Sandbox box;
  box.environment["XDG_DATA_HOME"] = box.dir().string();
  const course::Catalogue shipped = course::load_catalogue();
  for (std::size_t number = 0; number < 500; ++number) {
    course::Course copy = shipped.courses[number % shipped.shipped_count];
    copy.id = fmt::format("copy_{}", number);
    copy.aliases.clear();
    io::write_atomically(box / "ortholap/courses" / (copy.id + ".json"), course::course_text(copy),
                         io::Durability::kill);
  }
  for (int run = 0; run < 3; ++run) {
    const auto start = std::chrono::steady_clock::now();
    const test::Outcome list = box.run({"ortholap-course", "list"});
    fmt::print("{} courses listed in {:.3f} s\n", std::count(list.out.begin(), list.out.end(), '\n'),
               std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  std::optional<int> count;
  std::optional<int> laps;
  std::optional<std::string> keep_dir;
  cli::Command program("ortholap-bench-streets",
                       "Measures routes along streets. With no subcommand, all but `routes`.");
  program.subcommand("circuits", "Street circuits, from fifteen places", known_circuits);
  program.subcommand("raceways", "The laps that a click on each circuit offers", raceways);
  program.subcommand("pointer", "The time to find the route under the pointer", pointer);
  program.subcommand("proposals", "Circuits proposed in each city", proposals);
  program.subcommand("list", "The time to list 500 courses of the user's", long_list);
  program
      .subcommand("routes", "Seeded routes through the cities, each raced by 20 cars",
                  [&] { return seeded_routes(count.value_or(100), laps.value_or(2), keep_dir); })
      .integer("--count", "N", "How many (100)", 1, 100'000, count)
      .integer("--laps", "N", "Of each race (2); 0 for no race", 0, 100, laps)
      .text("--keep", "DIR", "Where to save the courses", keep_dir);
  return program.run(argc, argv, [] { return known_circuits() + raceways() + pointer() + proposals() + long_list(); });
}
