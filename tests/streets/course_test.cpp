#include <numbers>
#include <tuple>

#include "course/catalogue.hpp"
#include "course/check.hpp"
#include "course/file/course_file.hpp"
#include "course/shape/curve_fit.hpp"
#include "course/shape/nearness.hpp"
#include "course/site.hpp"
#include "race/race_audit.hpp"
#include "streets/real_routes.hpp"
#include "streets/town.hpp"
#include "support/sandbox.hpp"

namespace ortholap::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

const track::Station& station_by(const course::Site& site, const Town& town, geo::Vec2 point) {
  return site.track->station(site.track->locate_anywhere(site.frame.to_local(town.frame.to_wpos(point))).station);
}

TEST(RouteCourse, HasCornersWidthsNamesWallsPitsAndCredit) {
  const Town town = Town::grid();
  const course::Course made = course::course_from_route(town.lap(kSixBlocks), {.map_credit = "Some Map"}).course;
  const course::Site site = course::make_site(made);
  const track::Track& track = *site.track;
  EXPECT_THAT(course::check_course(made), IsEmpty());
  EXPECT_NEAR(track.length_m(), 1984.5, 12.0);  // each corner of 9 m cuts 3.9 m
  EXPECT_TRUE(track.walled());
  EXPECT_TRUE(track.pit_lane());
  EXPECT_EQ(track.gates().size(), 3U);
  EXPECT_EQ(made.credit, "Some Map; © OpenStreetMap contributors");
  EXPECT_NEAR(town.frame.to_local(made.grid).y, -390.0, 4.0);  // on the widest straight
  std::vector<std::string> names;
  for (const track::Corner& corner : track.corners()) {
    names.push_back(corner.name);
    EXPECT_GT(corner.radius_m, 7.0);
  }
  EXPECT_THAT(names, ElementsAre("Avenue Y", "C Street", "Avenue V", "A Street"));
  EXPECT_NEAR(station_by(site, town, {-250.0, -390.0}).right.edge_m, 4.5, 0.1);
  EXPECT_NEAR(station_by(site, town, {-100.0, 10.0}).right.edge_m, 3.5, 0.1);
}

TEST(RouteCourse, TakesTheTerrainButNotUnderABridgeOrOverATunnel) {
  Town town;
  town.add("minor", {{100.0, 100.0}, {400.0, 100.0}});
  town.add_off_ground("bridge", {{400.0, 100.0}, {600.0, 100.0}});
  town.add("minor", {{600.0, 100.0}, {900.0, 100.0}, {900.0, 500.0}, {600.0, 500.0}});
  town.add_off_ground("tunnel", {{600.0, 500.0}, {400.0, 500.0}});
  town.add("minor", {{400.0, 500.0}, {100.0, 500.0}, {100.0, 100.0}});
  const auto terrain = [&](std::span<const geo::Wpos> places) {
    std::vector<std::optional<double>> heights_m;
    for (const geo::Wpos place : places) {
      const geo::Vec2 at = town.frame.to_local(place);
      heights_m.emplace_back(200.0 + at.x / 40.0 + (std::abs(at.x - 500.0) < 90.0 ? (at.y - 300.0) / 5.0 : 0.0));
    }
    return heights_m;
  };
  const course::StreetRoute lap = town.lap({{100.0, 100.0}, {900.0, 100.0}, {900.0, 500.0}});
  const course::Course made = course::course_from_route(lap, {.terrain = terrain, .terrain_credit = "Hills"}).course;
  const course::Site site = course::make_site(made);
  EXPECT_NEAR(station_by(site, town, {500.0, 100.0}).height_m, 212.5, 1.0);
  EXPECT_NEAR(station_by(site, town, {500.0, 500.0}).height_m, 212.5, 1.0);
  EXPECT_NEAR(station_by(site, town, {900.0, 300.0}).height_m, 222.5, 1.0);
  EXPECT_TRUE(station_by(site, town, {500.0, 500.0}).tunnel);
  EXPECT_THAT(made.credit, HasSubstr("Hills"));

  const auto nothing = [](std::span<const geo::Wpos> places) {
    return std::vector<std::optional<double>>(places.size());
  };
  EXPECT_THAT(course::course_from_route(lap, {.terrain = nothing}).notes, Contains(HasSubstr("It is flat")));
}

TEST(RouteCourse, AStageIsTimedBetweenItsPlacesAndItsGridStandsOnStreets) {
  const Town town = Town::grid();
  for (const bool reverse : {false, true}) {
    const course::StreetRoute route = town.stage({{-330.0, 10.0}, {10.0, 10.0}, {10.0, 350.0}});
    const course::Site site =
        course::make_site(course::course_from_route(route, {.import = {.reverse = reverse}}).course);
    EXPECT_NEAR(site.track->timed().length_m(), 675.0, 4.0);
    const geo::Vec2 start = reverse ? geo::Vec2{10.0, 350.0} : geo::Vec2{-330.0, 10.0};
    EXPECT_LT(town.gap_m(site.frame.to_wpos(site.track->grid().front().position), start), 8.0);
    const auto network = town.network();
    for (const geo::Pose& slot : site.track->grid())
      EXPECT_FALSE(network->spots_near(network->frame().to_local(site.frame.to_wpos(slot.position)), 7.0).empty());
  }
}

TEST(RouteCourse, ARefusalPointsAtThePlace) {
  const Town town = Town::grid();
  try {
    course::course_from_route(town.lap({{10.0, 10.0}, {900.0, 900.0}, {210.0, 10.0}}), {});
    FAIL();
  } catch (const course::RouteRefusal& refusal) {
    EXPECT_LT(town.gap_m(refusal.remark().place, {900.0, 900.0}), 0.1);
    EXPECT_THAT(refusal.what(), testing::ContainsRegex("^at 4[0-9.]+,[0-9.]+: .*place 2"));
  }
  EXPECT_THROW(course::course_from_route(town.stage({{10.0, 10.0}, {50.0, 10.0}}), {}), course::RouteRefusal);
  EXPECT_THROW(course::course_from_route({}, {}), course::RouteRefusal);
}

// Straights of 200 m, joined by half circles.
std::vector<geo::Vec2> paper_clip(double gap_m, double step_m) {
  std::vector<geo::Vec2> points;
  for (const double way : {1.0, -1.0}) {
    for (int i = 0; i * step_m < 200.0; ++i) points.push_back(geo::Vec2{i * step_m - 100.0, -gap_m / 2.0} * way);
    for (int i = 0; i < 8; ++i) {
      const double angle = geo::deg_to_rad(i * 22.5);
      points.push_back(geo::Vec2{100.0 + std::sin(angle) * gap_m / 2.0, -std::cos(angle) * gap_m / 2.0} * way);
    }
  }
  return points;
}

TEST(Room, TheFitKeepsNeighbouringRoadsApartAndOpensTightTurns) {
  for (const double gap_m : {3.0, 6.0, 8.0}) {
    for (const double step_m : {4.0, 200.0}) {
      const course::Polyline curve = course::fit_curve({paper_clip(gap_m, step_m), true}, 0.0, {7.0, 7.5});
      EXPECT_FALSE(course::nearest_approach(curve, 6.9)) << gap_m << " " << step_m;
      EXPECT_EQ(course::crossing_count(curve, 1), 0);
      for (int i = 0; i < curve.size(); ++i) ASSERT_LT(std::abs(curve.curvature_per_m(i)), 1.0 / 7.0) << gap_m;
    }
  }
}

TEST(Room, AnImportedKartTrackOfFourCloseStraightsKeepsThemApart) {
  const Town town;
  for (const double gap_m : {6.0, 8.0}) {
    course::SurveyLine line;
    const auto add = [&](geo::Vec2 point) { line.points.push_back(town.frame.to_wpos(point)); };
    const auto turn = [&](geo::Vec2 centre, double radius_m, double way, double out) {
      for (int i = 0; i <= 6; ++i)
        add(centre + geo::Vec2{out * std::sin(geo::deg_to_rad(30.0 * i)), -way * std::cos(geo::deg_to_rad(30.0 * i))} *
                         radius_m);
    };
    turn({120.0, 0.5 * gap_m}, gap_m / 2.0, 1.0, 1.0);
    turn({30.0, 1.5 * gap_m}, gap_m / 2.0, 1.0, -1.0);
    turn({120.0, 2.5 * gap_m}, gap_m / 2.0, 1.0, 1.0);
    turn({0.0, 1.5 * gap_m}, 1.5 * gap_m, -1.0, -1.0);
    line.points.push_back(line.points.front());
    const course::Course made = course::import_survey({.file_name = "karts", .traces = {line}}, {.layout = 1}).course;
    const course::Site site = course::make_site(made);
    std::vector<geo::Vec2> middle;
    for (const track::Station& station : site.track->stations()) middle.push_back(station.position);
    EXPECT_FALSE(course::nearest_approach({middle, true}, 6.8)) << gap_m;
    EXPECT_NEAR(site.track->length_m(), 420.0 + 3.0 * std::numbers::pi * gap_m, 20.0) << gap_m;
    EXPECT_THAT(course::check_course(made), IsEmpty());
  }
}

TEST(Room, CheckRefusesRoadsThatOverlapAndSaysWhere) {
  const Town town;
  const auto waisted = [&](double waist_m) {
    course::Course made{.name = "Waist", .grid = town.frame.to_wpos({90.0, -20.0}), .grid_heading = {90.0}};
    for (const geo::Vec2 point : paper_clip(40.0, 5.0)) {
      const double pinch = (1.0 - waist_m / 40.0) * std::exp(-point.x * point.x / 1000.0);
      made.centreline.push_back(town.frame.to_wpos({point.x, point.y * (1.0 - pinch)}));
    }
    return course::find_faults(made);
  };
  EXPECT_THAT(waisted(7.0), IsEmpty());
  const std::vector<course::Fault> faults = waisted(2.0);
  ASSERT_THAT(faults, ElementsAre(Field(&course::Fault::words, HasSubstr("overlap"))));
  EXPECT_LT(town.gap_m(faults[0].place.value_or(geo::Wpos()), {}), 15.0);
}

TEST(Room, CheckRefusesATurnThatNoCarCanTake) {
  const Town town;
  const auto with_hairpins = [&](double gap_m) {
    course::Course made{
        .name = "Clip", .grid = town.frame.to_wpos({50.0, -gap_m / 2.0}), .grid_heading = {90.0}, .width_m = 3.0};
    for (const geo::Vec2 point : paper_clip(gap_m, 1.0)) made.centreline.push_back(town.frame.to_wpos(point));
    return course::check_course(made);
  };
  EXPECT_THAT(with_hairpins(8.0), IsEmpty());  // for a kart
  EXPECT_THAT(with_hairpins(4.4), ElementsAre(HasSubstr("Clip: centreline: ")));
}

TEST(RealStreets, FifteenPlacesGiveMonacoAndBaku) {
  const auto data = reference_data_dir();
  if (!data) GTEST_SKIP() << "no reference data";
  const course::Catalogue catalogue = course::load_catalogue();
  for (const auto& [id, map, official_m] : {std::tuple("monaco", "monaco-openmaptiles-2025.mbtiles", 3337.0),
                                            std::tuple("baku", "circuits/baku", 6003.0)}) {
    const course::Course& circuit = course::find_course(catalogue, id);
    for (const bool raceways : {true, false}) {
      course::RouteFinder finder(streets_round(circuit, *data / "map" / map, {raceways}));
      const course::Import made = course::course_from_route(finder.route(waypoints_round(circuit, 15, 0.0), true), {});
      EXPECT_NEAR(course::quick_length_m(made.course), official_m, 0.03 * official_m) << id << raceways;
    }
  }
}

TEST(RealStreets, APlaceByACarParkDoesNotSpoilMarinaBay) {
  const auto data = reference_data_dir();
  if (!data) GTEST_SKIP() << "no reference data";
  const course::Course circuit = course::find_course(course::load_catalogue(), "marina_bay");
  course::RouteFinder finder(streets_round(circuit, *data / "map/circuits/marina_bay", {}));
  for (const double phase : {0.4, 0.6}) {
    const course::StreetRoute route = finder.route(waypoints_round(circuit, 15, phase), true);
    EXPECT_FALSE(route.problem) << phase;
    EXPECT_NEAR(route.length_m, 4940.0, 0.1 * 4940.0) << phase;  // the map lacks the pit straight
  }
}

TEST(RealStreets, TwentyCarsFinishOnSeededRoutes) {
  const auto data = reference_data_dir();
  if (!data) GTEST_SKIP() << "no reference data";
  const std::vector<City> cities = heavy_cities(*data);
  for (const int seed : {3, 7, 9}) {
    const City& city = cities[seed % cities.size()];
    course::RouteFinder finder(std::make_shared<const course::StreetNetwork>(city.map, city.at(0.5, 0.5)));
    const course::Import made = course::course_from_route(finder.route(seeded_waypoints(city, seed), seed != 7), {});
    EXPECT_THAT(audit_race(Solo{.track = course::make_site(made.course).track, .laps = 1, .rivals = 19}).faults,
                IsEmpty());
  }
}

}  // namespace
}  // namespace ortholap::test
