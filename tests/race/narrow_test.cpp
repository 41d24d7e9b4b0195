// Every race ends, however narrow, short or winding its road.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "race/made_up_races.hpp"
#include "race/race_audit.hpp"
#include "race/scenes.hpp"
#include "sim/line/tight_turn.hpp"
#include "support/shapes.hpp"

namespace ortholap::test {
namespace {

using namespace sim;

TrackPtr street(double straight_m, double radius_m, double width_m) {
  track::TrackDef def = oval_track(straight_m, radius_m, width_m);
  def.walled = true;
  return shared_track(def);
}

// Six races for each car. `ortholap-bench-race random` runs as many as it is asked to.
TEST(Property, EveryCarFinishesOnRandomCoursesFromThreeMetresWide) {
  double narrowest_m = 100.0;
  for (int seed = 101; seed <= 130; ++seed) {
    const sim::Setup setup = random_race(seed);
    EXPECT_THAT(audit_race(setup).faults, testing::IsEmpty()) << "seed " << seed;
    narrowest_m = std::min(narrowest_m, 2.0 * setup.track->def().road.front().left_m);
  }
  EXPECT_EQ(narrowest_m, 3.0);
}

TEST(NarrowRoad, TwentyCarsGoInSingleFileWithoutATouch) {
  for (const double width_m : {3.0, 5.0}) {
    const RaceAudit audit = audit_race(Solo{.track = street(200.0, 25.0, width_m), .laps = 2, .rivals = 19});
    EXPECT_THAT(audit.faults, testing::IsEmpty());
    EXPECT_EQ(audit.touches + audit.recoveries + audit.void_laps, 0) << width_m;
    EXPECT_EQ(audit.player_position, 20);
  }
}

TEST(NarrowRoad, TheGridStandsOnTheRoadAndWithinOneLap) {
  for (const TrackPtr& track : {street(200.0, 25.0, 3.0), street(200.0, 25.0, 6.0), street(25.0, 10.0, 4.0)}) {
    double behind_m = 0.0;
    for (int slot = 1; slot < track::kGridSlots; ++slot) {
      const track::Place place = track->locate_anywhere(track->grid()[slot].position);
      const double edge_m = track->station(place.station).side(place.offset_m).edge_m;
      EXPECT_LE(std::abs(place.offset_m) + shipped_spec("gt3").width_m / 2.0, edge_m);
      behind_m += track->ahead_m(place.s_m, track->locate_anywhere(track->grid()[slot - 1].position).s_m);
    }
    EXPECT_LT(behind_m, track->length_m() - shipped_spec("f1").length_m);
  }
}

TEST(NarrowRoad, CarsThatOverlapOnAShortGridDoNotCollide) {
  const RaceAudit audit = audit_race(Solo{.track = street(20.0, 10.0, 4.0), .laps = 2, .rivals = 7});
  EXPECT_THAT(audit.faults, testing::IsEmpty());
  EXPECT_EQ(audit.touches, 0);
}

TEST(NarrowRoad, TheLanesStayOnTheRoadInAHairpin) {
  const World world = make_world(Solo{.track = shared_track(oval_track(100.0, 5.0, 8.0)), .car = "road", .rivals = 1});
  const Lanes lanes(world.context(0), world.equipment[0].plan);
  for (const Lane lane : {Lane::left, Lane::right}) {
    for (const PlanPoint& point : lanes[lane].points) ASSERT_LT(std::abs(point.offset_m), 4.0);
  }
}

TEST(NarrowRoad, AStagesGridDrivesUpToItsRoadInOrder) {
  track::TrackDef def = straight_stage(2.0)->def();
  for (track::RoadPoint& point : def.road) point.left_m = point.right_m = 2.5;
  def.walled = true;
  const RaceAudit audit = audit_race(Solo{.track = shared_track(def), .car = "road", .rivals = 19});
  EXPECT_THAT(audit.faults, testing::IsEmpty());
  EXPECT_EQ(audit.recoveries, 0);
  EXPECT_EQ(audit.player_position, 20);
}

TEST(NarrowRoad, ReturningToTheTrackBehindAStagesStartGainsNoGround) {
  World world = started_race({.track = straight_stage(2.0), .rivals = 19});
  const double x_m = world.cars[kHuman].body.pose.position.x;
  run_world(world, kTickS, {.buttons = Command::recover});
  EXPECT_NEAR(world.cars[kHuman].body.pose.position.x, x_m, 0.01);
}

// The centrelines lie 6 m apart, and each road is drawn 8 m wide.
TEST(NarrowRoad, CarsOnTwoStretchesThatOverlapDoNotMeet) {
  World world = started_race({.track = shared_track(oval_track(200.0, 3.0, 8.0)), .car = "kart", .rivals = 1});
  put_car(world, 0, {{-5.0, 3.0}, {1.0, 0.0}}, 10.0);
  put_car(world, 1, {{5.0, 3.0}, {-1.0, 0.0}}, 10.0);
  EXPECT_TRUE(events_of(run_world(world, 1.0), Event::Kind::touched).empty());
}

// On a road 3 m wide, no line round a hairpin of 3 m has a radius over 4.5 m.
TEST(TightTurn, IsFoundForALongCarAndNotForAKart) {
  const TrackPtr track = street(100.0, 3.0, 3.0);
  const auto turn_for = [&](const char* id) {
    return turn_too_tight(*track, shipped_spec(id), make_plan(*track, shipped_spec(id)));
  };
  EXPECT_LT(turn_for("f1").value().radius_m, 4.5);
  EXPECT_FALSE(turn_for("kart"));
  EXPECT_THAT(audit_race(Solo{.track = track, .laps = 1, .rivals = 3}).faults, testing::IsEmpty());
}

}  // namespace
}  // namespace ortholap::test
