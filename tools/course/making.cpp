// The subcommands that make a course.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "course/check.hpp"
#include "course/file/course_file.hpp"
#include "course/route/proposals.hpp"
#include "course/route/raceway_laps.hpp"
#include "course/route/route_course.hpp"
#include "course/route/route_finder.hpp"
#include "course/site.hpp"
#include "course/streets/street_tiles.hpp"
#include "course/user_courses.hpp"
#include "io/files.hpp"
#include "io/warn.hpp"
#include "land/terrain/heights.hpp"
#include "tiles/source/choice.hpp"

namespace ortholap::course_tool {
namespace {

using course::Course;

void save(course::Import& import, const Arguments& arguments) {
  Course& course = import.course;
  if (arguments.output) {
    course.file = output_file(arguments).string();
    io::write_atomically(course.file, course::course_text(course));
    return;
  }
  const std::string wanted = course.id;
  course::add_user_course(course, arguments.replace);
  if (course.id == wanted) return;
  import.notes.push_back(fmt::format(
      "The id {} is taken. --name chooses another, and --replace writes over a course of your own.", wanted));
}

int save_and_tell(course::Import import, const Arguments& arguments) {
  const Course& course = import.course;
  const double length_m = course::make_site(course).track->timed().length_m();
  save(import, arguments);
  std::FILE* prose = arguments.json ? stderr : stdout;
  for (const std::string& note : import.notes) fmt::print(prose, "{}\n", note);
  fmt::print(prose, "Saved \"{}\", {:.0f} m, as {}. Drive it with: ortholap {}\n", course.name, length_m, course.file,
             arguments.output ? course.file : course.id);
  if (arguments.json) fmt::print("{}", io::json_text(summary_json(course, length_m)));
  return 0;
}

bool wants_terrain(const Arguments& arguments) { return arguments.terrain.value_or("off") != "off"; }

// The terrain has its default source only while the map has, so that a run on a file contacts no host.
tiles::ImageryOptions tile_options(const Arguments& arguments) {
  const bool has_default_terrain = !arguments.places.empty() && !arguments.map && !arguments.import.flat;
  return {.map = arguments.map.value_or(""),
          .terrain = arguments.terrain.value_or(has_default_terrain ? "" : "off"),
          .cache_dir = arguments.cache_dir.value_or(""),
          .offline = arguments.offline};
}

// It sets `credit` when it reads.
course::TerrainReader terrain_reader(const Arguments& arguments, std::string& credit) {
  return [options = tile_options(arguments), &credit](std::span<const geo::Wpos> places) {
    land::Heights heights = land::read_heights(options, places);
    for (const std::string& notice : heights.notices) io::warn(notice);
    credit = heights.credit;
    return std::move(heights.heights_m);
  };
}

course::ImportOptions import_options(const Arguments& arguments) {
  if (arguments.circuit && arguments.stage)
    throw io::InputError("--circuit and --stage contradict each other; give one");
  if (arguments.import.flat && wants_terrain(arguments))
    throw io::InputError("--flat and --terrain contradict each other; give one");
  course::ImportOptions options = arguments.import;
  options.flat = options.flat || wants_terrain(arguments);
  if (arguments.sector1 && arguments.sector2) {
    options.sectors = {*arguments.sector1, *arguments.sector2};
  } else if (arguments.sector1 || arguments.sector2) {
    throw io::InputError("--sector1 and --sector2 go together; give both");
  }
  if (arguments.circuit || arguments.stage) options.closed = arguments.circuit;
  if (arguments.blend) options.blend = course::read_survey_file(*arguments.blend);
  return options;
}

std::vector<course::OfferedLap> proposed_laps(const std::shared_ptr<const course::StreetNetwork>& network,
                                              geo::Wpos place, double length_m) {
  if (length_m < course::kShortestProposalM || length_m > course::kLongestProposalM) {
    throw io::InputError(fmt::format("--length: got {}; a lap of streets can be {} to {} m long", length_m,
                                     course::kShortestProposalM, course::kLongestProposalM));
  }
  return course::propose_circuits(network, place, length_m);
}

// One place stands for the laps of its raceway, or with --length for laps of its streets.
course::StreetRoute lap_at_place(const std::shared_ptr<const course::StreetNetwork>& network,
                                 const Arguments& arguments, std::vector<std::string>& notes) {
  constexpr double kOnRacewayM = 60.0;
  const geo::Wpos place = arguments.places.front();
  const std::optional<double> length_m = arguments.import.length_m;
  std::vector<course::OfferedLap> laps = course::raceway_laps(*network, place, kOnRacewayM);
  if (length_m) {
    std::stable_sort(laps.begin(), laps.end(), [&](const course::OfferedLap& a, const course::OfferedLap& b) {
      return std::abs(a.route.length_m - *length_m) < std::abs(b.route.length_m - *length_m);
    });
    if (laps.empty()) laps = proposed_laps(network, place, *length_m);
  }
  if (laps.empty()) {
    throw course::RouteRefusal({place, length_m
                                           ? "The streets here make no good lap of that length. Try another."
                                           : "No mapped raceway makes a lap here. Give more places, or --length M."});
  }
  const auto chosen = static_cast<std::size_t>(arguments.import.layout.value_or(1));
  if (chosen > laps.size()) throw io::InputError(fmt::format("--layout {}: choose from 1 to {}", chosen, laps.size()));
  for (std::size_t i = 0; i < laps.size(); ++i) {
    notes.push_back(fmt::format("{} --layout {}: {}{}{}", i + 1 == chosen ? "*" : " ", i + 1, laps[i].facts,
                                laps[i].name.empty() ? "" : ", on ", laps[i].name));
  }
  return laps[chosen - 1].route;
}

course::StreetTiles tiles_for_route(const Arguments& arguments) {
  constexpr double kRacewayReachM = 3500.0;
  std::vector<geo::Wpos> places = arguments.places;
  if (!arguments.stage) places.push_back(places.front());
  const double proposed_m = std::min(arguments.import.length_m.value_or(0.0), course::kLongestProposalM);
  const double margin_m = arguments.places.size() > 1 ? course::kRouteMarginM
                                                      : std::max(kRacewayReachM, course::proposal_reach_m(proposed_m));
  course::StreetTiles tiles = course::read_street_tiles(tile_options(arguments), places, margin_m);
  for (const std::string& notice : tiles.notices) io::warn(notice);
  // A route round a hole in the map would be another route, with no sign of that.
  if (tiles.failed > 0)
    throw io::WorkError("some of the map's tiles could not be read; try again, or give another --map");
  if (tiles.map.empty()) {
    throw course::RouteRefusal(
        {places.front(), arguments.offline ? "The cache has no map here. Leave out --offline."
                                           : "The map has no tiles here. Check LAT,LNG, or give another --map."});
  }
  return tiles;
}

void refuse_route_arguments(const Arguments& arguments) {
  const bool one_place = arguments.places.size() == 1;
  if (arguments.map == "off") throw io::InputError("a route needs a map; give --map a source, or leave it out");
  if (arguments.places.size() > course::kMostWaypoints)
    throw io::InputError(
        fmt::format("a route has {} places; keep it to {}", arguments.places.size(), course::kMostWaypoints));
  if (one_place && arguments.stage) throw io::InputError("a stage needs a start and a finish; give two places or more");
  if (!one_place && (arguments.import.layout || arguments.import.length_m))
    throw io::InputError("--layout and --length choose among the laps at one place; give one place, or leave them out");
  for (const int number : arguments.freehand) {
    if (number > std::ssize(arguments.places))
      throw io::InputError(fmt::format("--freehand {}: there are only {} places", number, arguments.places.size()));
  }
  tiles::choose_sources(tile_options(arguments), tiles::Layer::terrain);  // refuses a malformed one before any work
}

}  // namespace

int import_course(const Arguments& arguments) {
  const course::ImportOptions options = import_options(arguments);
  course::Import import = course::import_survey(course::read_survey_file(arguments.subject.value_or("")), options);
  if (wants_terrain(arguments)) {
    std::string credit;
    import.notes.push_back(course::take_heights_from_terrain(terrain_reader(arguments, credit), import.course));
    course::add_credit(credit, import.course);
  }
  for (const std::string& fault : course::check_course(import.course)) import.notes.push_back("Take care: " + fault);
  return save_and_tell(std::move(import), arguments);
}

int route_course(const Arguments& arguments) {
  course::RouteOptions options{.import = import_options(arguments)};
  refuse_route_arguments(arguments);
  const course::StreetTiles tiles = tiles_for_route(arguments);
  options.map_credit = tiles.credit;
  if (tile_options(arguments).terrain != "off") options.terrain = terrain_reader(arguments, options.terrain_credit);
  const auto network = std::make_shared<const course::StreetNetwork>(
      tiles.map, arguments.places.front(), course::NetworkOptions{.raceways = !arguments.no_raceways});

  std::vector<std::string> choices;
  std::vector<course::Waypoint> waypoints;
  waypoints.reserve(arguments.places.size());
  for (const geo::Wpos place : arguments.places) waypoints.push_back({place});
  for (const int number : arguments.freehand) waypoints[number - 1].freehand = true;
  if (!arguments.stage && waypoints.size() > 2 && waypoints.back() == waypoints.front()) waypoints.pop_back();
  const course::StreetRoute route = waypoints.size() == 1
                                        ? lap_at_place(network, arguments, choices)
                                        : course::RouteFinder(network).route(waypoints, !arguments.stage);
  course::Import import = course::course_from_route(route, options);
  import.notes.insert(import.notes.begin(), choices.begin(), choices.end());
  return save_and_tell(std::move(import), arguments);
}

}  // namespace ortholap::course_tool
