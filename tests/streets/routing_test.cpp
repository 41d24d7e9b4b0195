#include <random>

#include "course/route/driven_route.hpp"
#include "course/route/proposals.hpp"
#include "course/route/raceway_laps.hpp"
#include "course/shape/nearness.hpp"
#include "course/streets/street_tiles.hpp"
#include "streets/town.hpp"

namespace ortholap::test {
namespace {

using testing::HasSubstr;

std::string problem_of(const course::StreetRoute& route) { return route.problem.value_or(course::RouteRemark()).words; }

TEST(Network, JoinsCrossroadsThatHaveNoPointAndStreetsAcrossTiles) {
  const Town town = Town::grid();
  const course::StreetRoute route = town.stage({{-300.0, -190.0}, {210.0, 300.0}});
  EXPECT_EQ(problem_of(route), "");
  EXPECT_NEAR(route.length_m, 1000.0, 2.0);
}

TEST(Network, JoinsAStreetThatLeavesItsTileAtAnyAngle) {
  for (const double north_m : {3.0, 11.0, 40.0, 500.0}) {
    Town town;
    town.add("minor", {{100.0, -north_m}, {900.0, north_m * 1.3}});
    const course::StreetRoute route = town.stage({{100.0, -north_m}, {900.0, north_m * 1.3}});
    EXPECT_NEAR(route.length_m, std::hypot(800.0, north_m * 2.3), 6.0) << north_m;
  }
}

TEST(Network, NeverJoinsABridgeOrATunnelToTheRoadThatItCrosses) {
  for (const char* brunnel : {"bridge", "tunnel"}) {
    // In one piece; with a point of each at the crossing; and with each way split there.
    for (const int drawing : {0, 1, 2}) {
      Town town;
      const geo::Vec2 crossing{500.0, 500.0};
      const auto pieces = [&](geo::Vec2 from, geo::Vec2 to) -> std::vector<land::Ring> {
        if (drawing == 0) return {{from, to}};
        if (drawing == 1) return {{from, crossing, to}};
        return {{from, crossing}, {crossing, to}};
      };
      for (const land::Ring& line : pieces({100.0, 500.0}, {900.0, 500.0})) town.add("minor", line);
      for (const land::Ring& line : pieces({500.0, 450.0}, {500.0, 550.0})) town.add_off_ground(brunnel, line);
      town.add("minor", {{500.0, 100.0}, {500.0, 450.0}});
      town.add("minor", {{500.0, 550.0}, {500.0, 900.0}});
      EXPECT_NEAR(town.stage({{500.0, 100.0}, {500.0, 900.0}}).length_m, 800.0, 2.0);
      EXPECT_THAT(problem_of(town.stage({{500.0, 100.0}, {900.0, 500.0}})), HasSubstr("No street on the map joins"))
          << brunnel << drawing;
    }
  }
}

TEST(Network, KeepsLayersApartAndJoinsABridgeThatEndsOnARoad) {
  Town town;
  town.add("minor", {{100.0, 500.0}, {900.0, 500.0}});
  town.add("minor", {{300.0, 100.0}, {300.0, 900.0}}).tags["layer"] = -1.0;
  town.add_off_ground("bridge", {{700.0, 100.0}, {700.0, 500.0}});
  EXPECT_NE(problem_of(town.stage({{300.0, 100.0}, {900.0, 500.0}})), "");
  EXPECT_NEAR(town.stage({{700.0, 100.0}, {900.0, 500.0}}).length_m, 600.0, 2.0);
}

TEST(Network, ListsTheTilesAlongARouteAndRefusesTooMany) {
  const std::vector<geo::Wpos> corner{Town().frame.origin()};
  EXPECT_EQ(course::street_tiles(corner, 100.0).size(), 4U);
  const std::vector<geo::Wpos> date_line{{-16.8, 179.999}, {-16.8, -179.999}};
  EXPECT_LE(course::street_tiles(date_line, 100.0).size(), 4U);
  const std::vector<geo::Wpos> swapped{{43.73, 7.42}, {7.42, 43.73}};
  EXPECT_THROW(course::street_tiles(swapped), io::InputError);
}

TEST(Routing, IgnoresOneWaySignsPrefersRoadsAndNeverTakesSteps) {
  Town town;
  town.add("minor", {{600.0, 100.0}, {600.0, 300.0}, {100.0, 300.0}, {100.0, 100.0}}).tags["oneway"] = 1.0;
  town.add("path", {{100.0, 100.0}, {600.0, 100.0}});
  EXPECT_NEAR(town.stage({{100.0, 100.0}, {600.0, 100.0}}).length_m, 900.0, 2.0);
  town.add("path", {{600.0, 100.0}, {900.0, 100.0}});
  town.add("path", {{900.0, 100.0}, {1300.0, 100.0}}).tags["subclass"] = std::string("steps");
  EXPECT_NEAR(town.stage({{600.0, 300.0}, {900.0, 100.0}}).length_m, 500.0, 2.0);
  EXPECT_THAT(problem_of(town.stage({{600.0, 300.0}, {1300.0, 100.0}})),
              HasSubstr("no street within 250 m of place 2"));
}

TEST(Routing, AClickBesideAJunctionOrUpADeadEndLeavesNoSpur) {
  Town town = Town::grid();
  town.add("minor", {{-100.0, -390.0}, {-100.0, -500.0}});
  const course::StreetRoute lap =
      town.lap({{-392.0, -384.0}, {-100.0, -490.0}, {219.0, -390.0}, {210.0, 17.0}, {-390.0, 21.0}});
  EXPECT_NEAR(lap.length_m, 2000.0, 3.0);
  ASSERT_EQ(lap.notes.size(), 1U);
  EXPECT_THAT(lap.notes[0].words, HasSubstr("100 m from place 2"));
}

TEST(Routing, DoublesBackOnlyWhereTheRoadHasRoom) {
  for (const std::string kind : {"minor", "primary"}) {
    Town town;
    town.add(kind, {{100.0, 100.0}, {1100.0, 100.0}});
    const course::StreetRoute lap = town.lap({{200.0, 100.0}, {900.0, 100.0}});
    if (kind == "minor") {
      EXPECT_THAT(problem_of(lap), HasSubstr("doubles back"));
      continue;
    }
    EXPECT_NEAR(lap.length_m, 1400.0, 3.0);
    const course::Course made = course::course_from_route(lap, {}).course;
    EXPECT_TRUE(made.bridges.empty());
  }
  // Two places on one street of a town go round a block.
  EXPECT_NEAR(Town::grid().lap({{-150.0, 10.0}, {-50.0, 10.0}}).length_m, 800.0, 3.0);
}

TEST(Routing, NoLapOfAGridUsesAStreetTwiceAndTheFindersMemoryChangesNothing) {
  const Town town = Town::grid();
  const auto network = town.network();
  course::RouteFinder remembering(network);
  std::mt19937 random(7);
  std::vector<geo::Vec2> points(4);
  int laps = 0;
  for (int round = 0; round < 60; ++round) {
    for (std::size_t i = round % 4; i < points.size(); ++i)
      points[i] = {static_cast<double>(random() % 800) - 390.0, static_cast<double>(random() % 800) - 390.0};
    const course::StreetRoute lap = remembering.route(town.clicks(points), true);
    EXPECT_EQ(lap.length_m, course::RouteFinder(network).route(town.clicks(points), true).length_m);
    if (lap.problem) continue;
    ++laps;
    const course::Polyline even = course::Polyline(course::points_of(lap, town.frame), true).resampled(4.0);
    const auto ways = course::ways_to_other_parts(even, 1.0);
    for (int i = 0; i + 2 < even.size(); ++i) ASSERT_FALSE(ways[i] && ways[i + 1] && ways[i + 2]) << round;
  }
  EXPECT_GE(laps, 45);
}

TEST(Routing, FreehandLegsRunStraightAndTheRouteTakesToTheStreetsAgain) {
  const Town town = Town::grid();
  std::vector<course::Waypoint> clicks = town.clicks({{-390.0, -390.0}, {-90.0, 10.0}, {210.0, -390.0}});
  clicks[1].freehand = true;
  EXPECT_NEAR(course::RouteFinder(town.network()).route(clicks, true).length_m, 500.0 + 700.0 + 600.0, 4.0);

  const Town nowhere;
  clicks = nowhere.clicks(kSixBlocks);
  for (course::Waypoint& click : clicks) click.freehand = true;
  const course::Course made =
      course::course_from_route(course::RouteFinder(nowhere.network()).route(clicks, true), {}).course;
  EXPECT_FALSE(made.street);
  EXPECT_EQ(made.credit, "");
}

TEST(Raceways, AClickOffersEachLayoutAsSignpostedWithoutThePitLane) {
  Town town;
  const auto add = [&](const land::Ring& line, const std::string& name) {
    town.add("raceway", line, name).tags["oneway"] = 1.0;
  };
  add({{-300.0, -100.0}, {-300.0, 200.0}, {500.0, 200.0}, {500.0, -100.0}, {-300.0, -100.0}}, "Ring");
  add({{100.0, 200.0}, {100.0, -100.0}}, "");
  add({{0.0, -100.0}, {-40.0, -130.0}, {-200.0, -130.0}, {-240.0, -100.0}}, "Pit Lane");
  const std::vector<course::OfferedLap> laps =
      course::raceway_laps(*town.network(), town.frame.to_wpos({0.0, 205.0}), 20.0);
  ASSERT_EQ(laps.size(), 2U);
  EXPECT_NEAR(laps[0].route.length_m, 2200.0, 5.0);
  EXPECT_NEAR(laps[1].route.length_m, 1400.0, 5.0);
  EXPECT_EQ(laps[0].name, "Ring");
  EXPECT_LT(town.gap_m(laps[0].route.finish.value_or(geo::Wpos()), {-120.0, -100.0}), 15.0);
  EXPECT_LT(course::signed_area_m2({course::points_of(laps[0].route, town.frame), true}), 0.0);
  EXPECT_TRUE(course::raceway_laps(*town.network({.raceways = false}), town.frame.to_wpos({0.0, 205.0}), 20.0).empty());
}

TEST(Proposals, AreThreeDifferentLapsOfTheLengthThatNeverMeetThemselves) {
  const Town town = Town::grid();
  const std::vector<course::OfferedLap> laps = course::propose_circuits(town.network(), town.frame.origin(), 2000.0);
  ASSERT_EQ(laps.size(), 3U);
  std::vector<std::vector<geo::Vec2>> paths;
  for (const course::OfferedLap& lap : laps) {
    EXPECT_NEAR(lap.route.length_m, 2000.0, 5.0);
    EXPECT_THAT(lap.facts, testing::ContainsRegex("^2.00 km, [0-9]+ corners, a straight of [468]00 m$"));
    EXPECT_THAT(paths, testing::Not(testing::Contains(course::points_of(lap.route, town.frame))));
    paths.push_back(course::points_of(lap.route, town.frame));
    EXPECT_FALSE(course::nearest_approach(course::Polyline(paths.back(), true).resampled(3.0), 9.0));
  }
  EXPECT_TRUE(course::propose_circuits(Town().network(), town.frame.origin(), 2000.0).empty());
}

TEST(Proposals, StrayFromTheLengthWhereTheStreetsHaveNoLapOfIt) {
  Town town;
  town.add("minor", {{-300.0, -100.0}, {300.0, -100.0}, {300.0, 200.0}, {-300.0, 200.0}, {-300.0, -100.0}});
  town.add("minor", {{-50.0, -100.0}, {-50.0, 200.0}});
  std::vector<double> lengths_m;
  for (const course::OfferedLap& lap : course::propose_circuits(town.network(), town.frame.origin(), 1350.0))
    lengths_m.push_back(lap.route.length_m);
  using testing::DoubleNear;
  EXPECT_THAT(lengths_m,
              testing::ElementsAre(DoubleNear(1300.0, 5.0), DoubleNear(1100.0, 5.0), DoubleNear(1800.0, 5.0)));
}

// As a person drives: weaving, beside the middle of the street.
course::StreetRoute driven(const Town& town, const std::vector<geo::Vec2>& corners) {
  const course::Polyline path = course::Polyline(corners, false).resampled(4.0);
  std::vector<geo::Wpos> trail;
  trail.reserve(path.points().size());
  for (int i = 0; i < path.size(); ++i)
    trail.push_back(town.frame.to_wpos(path.point(i) + geo::Vec2{1.0, 1.0} * (1.0 + std::sin(i / 9.0))));
  return course::driven_route(trail, town.network());
}

TEST(Driving, TheLastLoopBecomesACircuitWithoutTheWayThereOrAWrongTurn) {
  const std::vector<geo::Vec2> drive{{10.0, -390.0}, {10.0, 10.0},    {210.0, 10.0},  {300.0, 10.0}, {210.0, 10.0},
                                     {210.0, 210.0}, {-190.0, 210.0}, {-190.0, 10.0}, {100.0, 10.0}};
  const course::StreetRoute on_streets = driven(Town::grid(), drive);
  EXPECT_TRUE(on_streets.closed);
  EXPECT_NEAR(on_streets.length_m, 1200.0, 3.0);
  EXPECT_EQ(on_streets.points[on_streets.points.size() / 2].street.empty(), false);
  const course::StreetRoute unmapped = driven(Town(), drive);
  EXPECT_TRUE(unmapped.closed);
  EXPECT_NEAR(unmapped.length_m, 1200.0, 40.0);
  EXPECT_NO_THROW(course::course_from_route(unmapped, {}));
}

TEST(Driving, AStretchBecomesAStageAndAFewMetresNothing) {
  const course::StreetRoute stretch = driven(Town::grid(), {{-300.0, 10.0}, {10.0, 10.0}, {10.0, 300.0}});
  EXPECT_FALSE(stretch.closed);
  EXPECT_NEAR(stretch.length_m, 600.0, 10.0);
  EXPECT_THAT(problem_of(driven(Town::grid(), {{0.0, 10.0}, {90.0, 10.0}})), HasSubstr("Drive at least 200 m"));
  EXPECT_THAT(problem_of(course::driven_route({}, Town().network())), HasSubstr("Drive at least"));
}

}  // namespace
}  // namespace ortholap::test
