#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include <algorithm>

#include "race/race_audit.hpp"
#include "race/scenes.hpp"
#include "support/shapes.hpp"
#include "support/solo.hpp"

namespace ortholap::test {
namespace {

using namespace sim;

RaceAudit expect_sound_race(const Solo& setup) {
  RaceAudit audit = audit_race(setup);
  EXPECT_THAT(audit.faults, testing::IsEmpty());
  EXPECT_LT(audit.longest_stuck_s, 10.0);
  EXPECT_LT(audit.crashes, 0.1 * audit.car_laps);
  return audit;
}

TEST(Start, FiveLightsComeOnAndNoCarMovesUntilTheyGoOut) {
  World world = make_world(Solo{.track = shared_track(oval_track()), .rivals = 19});
  const World before = world;
  EXPECT_EQ(standings(world).back().car, kHuman);
  const Events events =
      run_world(world, static_cast<double>(world.start_tick) * kTickS, {.throttle = kFullPedal, .brake = kFullPedal});
  EXPECT_EQ(events_of(events, Event::Kind::light_on).size(), 5U);
  EXPECT_EQ(world.lights, 5);
  for (std::size_t car = 0; car < world.cars.size(); ++car)
    EXPECT_EQ(world.cars[car].body.pose, before.cars[car].body.pose);

  const Events started = run_world(world, kTickS, {.throttle = kFullPedal});
  EXPECT_EQ(events_of(started, Event::Kind::lights_out).size(), 1U);
  EXPECT_EQ(events_of(started, Event::Kind::lap_started).size(), 20U);
  EXPECT_EQ(world.lights, 0);
  EXPECT_GT(world.cars[kHuman].body.speed_mps(), 0.0);
}

TEST(Start, ATimeTrialHasNoCountdown) {
  World world = make_world(Solo{.track = shared_track(oval_track())});
  run_world(world, kTickS, {.throttle = kFullPedal});
  EXPECT_TRUE(world.cars[kHuman].timing.running);
  EXPECT_GT(world.cars[kHuman].body.speed_mps(), 0.0);
}

TEST(Start, FromAPoseMidLapTheFirstLapStillTakesInEverySectorLine) {
  const geo::Pose far_side{{0.0, 160.0}, {-1.0, 0.0}};
  Simulation simulation(Solo{.track = shared_track(oval_track()), .laps = 1, .start_pose = far_side});
  EXPECT_EQ(simulation.world().cars[kHuman].body.pose, far_side);
  run_until(simulation, is_over, 90.0);
  EXPECT_TRUE(simulation.world().cars[kHuman].timing.laps.at(0).valid());
  EXPECT_NEAR(simulation.world().cars[kHuman].body.odometer_m, 1.5 * simulation.world().plan(kHuman).length_m, 15.0);
}

TEST(Start, RefusesASetupThatCannotBeRun) {
  const TrackPtr oval = shared_track(oval_track());
  const double nan = std::numeric_limits<double>::quiet_NaN();
  track::TrackDef untimed = oval_track();
  untimed.gates.clear();
  const std::vector<Solo> setups{{},
                                 {.track = oval, .laps = -1},
                                 {.track = oval, .rivals = 20},
                                 {.track = open_ground(), .rivals = 1},
                                 {.track = shared_track(untimed), .rivals = 1},
                                 {.track = oval, .difficulty = 101},
                                 {.track = oval, .cruise_mps = nan},
                                 {.track = oval, .cruise_mps = 1e300},
                                 {.track = oval, .start_pose = geo::Pose{{1e300, 0.0}}},
                                 {.track = oval, .start_pose = geo::Pose{{}, {nan, 0.0}}}};
  for (const Solo& setup : setups) EXPECT_THROW(make_world(setup), std::invalid_argument);
  EXPECT_THROW(make_world(Solo{.track = oval, .car = "kart"}, make_world(Solo{.track = oval}).equipment[0].plan),
               std::invalid_argument);
}

// The full set, on all the circuits, is `ortholap-bench-race races`.
class ShippedRace : public testing::TestWithParam<const char*> {};

TEST_P(ShippedRace, IsSoundAndAFasterCarGainsPlacesFromLast) {
  const RaceAudit audit = expect_sound_race({.track = shipped_track(GetParam()), .laps = 2, .rivals = 19, .seed = 7});
  EXPECT_LE(audit.player_position, 15);
}

INSTANTIATE_TEST_SUITE_P(Circuits, ShippedRace, testing::Values("suzuka", "marina_bay"),
                         [](const auto& circuit) { return std::string(circuit.param); });

TEST(Race, IsSoundOnTheLongestCircuitsAndInTheNewerCars) {
  expect_sound_race({.track = shipped_track("nordschleife"), .car = "gt3", .laps = 1, .rivals = 5});
  expect_sound_race({.track = shipped_track("le_mans"), .car = "f1-2026", .laps = 1, .rivals = 5});
}

TEST(Race, AllCarsDriveTheSameLapsWhenTheFinishCutsTheGrid) {
  track::TrackDef def = oval_track();
  def.grid = {{40.0, 2.0}, {1.0, 0.0}};
  expect_sound_race({.track = shared_track(def), .laps = 2, .rivals = 11});
}

TEST(Race, ARollingStartHasNoLightsAndOneClock) {
  const Solo setup{.track = shared_track(oval_track()), .start = Start::flying, .laps = 1, .rivals = 8};
  const World world = make_world(setup);
  EXPECT_EQ(world.start_tick, 0);
  for (const Car& car : world.cars) EXPECT_GT(car.body.speed_mps(), 10.0);
  expect_sound_race(setup);
}

TEST(Race, KartsAndRoadCarsRaceOnASmallNarrowTrack) {
  for (const char* kind : {"kart", "road"}) {
    expect_sound_race({.track = shared_track(figure_of_eight_track(90.0, 7.0)), .car = kind, .laps = 2, .rivals = 19});
  }
}

TEST(Race, AStageIsRacedOnceFromAGridBehindItsRoad) {
  expect_sound_race({.track = straight_stage(20.0), .laps = 3, .rivals = 9});
}

TEST(Race, DifficultyRunsFromABeginnersPaceToPolePace) {
  const TrackPtr track = shipped_track("silverstone");
  const auto best_lap_share = [&](int difficulty) {
    Simulation simulation(Solo{
        .track = track, .laps = 2, .rivals = 1, .difficulty = difficulty, .start_pose = track->pose_at(0.0, 40.0)});
    const Car& rival = simulation.world().cars[1];
    run_until(
        simulation, [&](const World&) { return rival.done(); }, 300.0, Command{});
    return static_cast<double>(rival.timing.laps.at(1).time_ms) / 1000.0 / simulation.world().plan(kHuman).lap_time_s;
  };
  EXPECT_NEAR(best_lap_share(0), 1.25, 0.025);
  EXPECT_NEAR(best_lap_share(100), 1.0, 0.02);
}

TEST(Race, TheGapIsTheTimeSinceTheLeaderPassedThatPlace) {
  Simulation simulation(Solo{.track = shared_track(oval_track()), .laps = 2, .rivals = 5, .difficulty = 100});
  const World& world = simulation.world();
  run_until(
      simulation, [](const World& now) { return !now.cars[standings(now)[0].car].timing.laps.empty(); }, 60.0);
  const Lap leaders = world.cars[standings(world)[0].car].timing.laps.at(0);
  const int last = standings(world).back().car;
  run_until(
      simulation, [&](const World&) { return !world.cars[last].timing.laps.empty(); }, 60.0);
  const std::vector<Standing> table = standings(world);
  EXPECT_EQ(table.front().gap_s, 0.0);
  // It may have passed another car since it was last.
  const auto row = std::find_if(table.begin(), table.end(), [&](const Standing& one) { return one.car == last; });
  EXPECT_NEAR(row->gap_s, static_cast<double>(world.cars[last].timing.laps[0].time_ms - leaders.time_ms) / 1000.0,
              0.02);
  for (std::size_t i = 1; i < table.size(); ++i) EXPECT_GE(table[i].gap_s, table[i - 1].gap_s);
}

TEST(Race, RivalsSteerRoundAParkedCarAndTheRaceEndsWithoutIt) {
  for (const double offset_m : {-4.5, 0.0, 4.5}) {
    Simulation simulation(Solo{.track = walled_oval(),
                               .laps = 1,
                               .rivals = 12,
                               .start_pose = geo::Pose{{-100.0, 160.0 + offset_m}, {0.0, 1.0}}});
    const Events events = run_until(simulation, is_over, 120.0, Command{});
    EXPECT_TRUE(is_over(simulation.world()));
    EXPECT_EQ(events_of(events, Event::Kind::finished).size(), 12U);
    EXPECT_EQ(events_of(events, Event::Kind::crashed).size(), 0U) << offset_m;
    EXPECT_EQ(events_of(events, Event::Kind::rejoined).size(), 0U) << offset_m;
    const Standing last = standings(simulation.world()).back();
    EXPECT_EQ(last.name, "Player");
    EXPECT_TRUE(last.retired);
  }
}

TEST(Race, ARivalBrakesForACarThatItCannotPass) {
  World world = started_race({.track = shared_track(oval_track(600.0, 80.0, 3.0)), .rivals = 1});
  put_car(world, kHuman, {{200.0, 0.0}, {1.0, 0.0}}, 0.0);
  put_car(world, 1, {{-50.0, 0.0}, {1.0, 0.0}}, 70.0);
  Simulation simulation(world);
  const Events events = run_until(
      simulation, [](const World& now) { return now.cars[1].body.speed_mps() < 1.0; }, 20.0, Command{});
  EXPECT_TRUE(events_of(events, Event::Kind::touched).empty());
  EXPECT_NEAR(simulation.world().cars[1].body.pose.position.x, 190.0, 5.0);
}

TEST(Race, NoRivalStaysStuckBehindACarThatBlocksTheWholeRoad) {
  Simulation simulation(Solo{.track = shared_track(oval_track(600.0, 80.0, 4.0)),
                             .laps = 1,
                             .rivals = 6,
                             .start_pose = geo::Pose{{-100.0, 160.0}, {0.0, 1.0}}});
  EXPECT_EQ(events_of(run_until(simulation, is_over, 90.0, Command{}), Event::Kind::finished).size(), 6U);
}

TEST(Race, ARivalSteersRoundASpunCar) {
  World world = started_race({.track = shared_track(oval_track()), .rivals = 2});
  const PlanPoint& on_line = world.plan(kHuman).points[world.track().locate_anywhere({100.0, 0.0}).station];
  put_car(world, 2, {on_line.position, on_line.forward}, 0.0);
  put_car(world, 1, {on_line.position - on_line.forward * 90.0, on_line.forward}, 60.0);
  run_world(world, 0.4);  // past the rivals' reaction to the lights
  world.cars[2].phase = Phase::spinning;
  world.cars[2].phase_ticks = 0;
  Simulation simulation(world);
  run_until(
      simulation, [](const World& now) { return now.cars[1].progress_m > now.cars[2].progress_m; }, 2.0, Command{});
  const std::vector<Car>& cars = simulation.world().cars;
  ASSERT_GT(cars[1].progress_m, cars[2].progress_m);
  EXPECT_EQ(cars[2].phase, Phase::spinning);
  EXPECT_GT(std::abs(cars[1].place.offset_m - cars[2].place.offset_m), world.spec(kHuman).width_m);
}

TEST(Race, ARivalLeavesRoomForACarAlongside) {
  World world = started_race({.track = shared_track(oval_track(1200.0)), .rivals = 1, .difficulty = 100});
  run_world(world, 1.0);  // past the rival's reaction to the lights
  const double line_m = world.plan(kHuman).points[world.track().locate_anywhere({450.0, 0.0}).station].offset_m;
  put_car(world, 1, {{250.0, line_m + 4.0}, {1.0, 0.0}}, 50.0);
  Simulation alone(world);
  run_for(alone, 3.0, Command{});
  ASSERT_NEAR(alone.world().cars[1].body.pose.position.y, line_m, 1.5);

  // The player, with the same engine, holds the place that the rival made for.
  put_car(world, kHuman, {{248.0, line_m}, {1.0, 0.0}}, 50.0);
  Simulation together(world);
  EXPECT_TRUE(events_of(run_for(together, 3.0, Command{.throttle = kFullPedal}), Event::Kind::touched).empty());
  const std::vector<Car>& cars = together.world().cars;
  EXPECT_NEAR(cars[1].body.pose.position.x, cars[kHuman].body.pose.position.x, 5.0);
  EXPECT_GT(cars[1].body.pose.position.y, line_m + 2.5);
}

TEST(Race, ARivalFindsItsWayBackFromAnywhere) {
  const std::vector<std::pair<TrackPtr, geo::Pose>> mistakes{{shared_track(oval_track()), {{400.0, 40.0}, {1.0, 0.0}}},
                                                             {shared_track(oval_track()), {{100.0, 0.0}, {-1.0, 0.0}}},
                                                             {walled_oval(), {{100.0, 4.0}, {0.0, 1.0}}}};
  for (const auto& [track, pose] : mistakes) {
    World world = started_race({.track = track, .rivals = 1});
    put_car(world, 1, pose, 0.0);
    Simulation simulation(world);
    run_for(simulation, 10.0, Command{});
    const Car& rival = simulation.world().cars[1];
    EXPECT_FALSE(rival.off_track);
    EXPECT_GT(rival.progress_m, world.cars[1].progress_m + 30.0);
  }
}

TEST(Race, OneSeedAlwaysGivesTheSameRace) {
  const auto hash_of_race = [track = shared_track(oval_track())](std::uint64_t seed) {
    Simulation simulation(Solo{.track = track, .rivals = 5, .seed = seed});
    run_for(simulation, 15.0);
    return state_hash(simulation.world());
  };
  EXPECT_EQ(hash_of_race(1), hash_of_race(1));
  EXPECT_NE(hash_of_race(1), hash_of_race(2));
}

TEST(Race, GivingBackThePlayersCommandsRepeatsItBitForBit) {
  const Solo setup{.track = shared_track(oval_track()), .laps = 1, .rivals = 7};
  Simulation driven(setup);
  Simulation replayed(setup);
  while (!is_over(driven.world()) && driven.world().seconds() < 90.0) {
    driven.tick(std::nullopt);
    if (driven.world().tick == 1000) replayed = Simulation(replayed);  // a copy carries everything
    replayed.tick(driven.command(kHuman));
  }
  EXPECT_TRUE(is_over(replayed.world()));
  EXPECT_EQ(state_hash(replayed.world()), state_hash(driven.world()));
}

TEST(Race, AssistsAndTheGearboxApplyToThePlayerAlone) {
  const Solo plain{.track = shared_track(oval_track()), .rivals = 1};
  Solo helped = plain;
  helped.assists = Assists::full;
  helped.gearbox = Gearbox::manual;
  World a = started_race(plain);
  World b = started_race(helped);
  run_world(a, 9.0, {.throttle = kFullPedal});
  run_world(b, 9.0, {.throttle = kFullPedal});
  EXPECT_EQ(a.cars[1].body.pose, b.cars[1].body.pose);
  EXPECT_GT(a.cars[kHuman].body.gear, 1);
  EXPECT_EQ(b.cars[kHuman].body.gear, 1);
}

}  // namespace
}  // namespace ortholap::test
