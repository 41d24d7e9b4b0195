#include "sim/driver/assists.hpp"

#include <gtest/gtest.h>

#include "key_driver.hpp"
#include "rig.hpp"
#include "support/shapes.hpp"
#include "support/solo.hpp"

namespace ortholap::sim {
namespace {

using test::player_of;
using test::Rig;

Lap lap_on_keys(const Rig& rig, Assists assists, test::KeyStyle style) {
  Simulation run = rig.flying(assists);
  test::KeyDriver driver(style);
  while (player_of(run).timing.laps.empty() && run.world().seconds() < 2.0 * rig.plan->lap_time_s) {
    run.tick(driver.tick(run.world()));
  }
  return player_of(run).timing.laps.at(0);
}

void hold(Simulation& run, KeyRamp& ramp, HeldKeys keys, double seconds) {
  for (int tick = 0; tick < seconds * kTicksPerSecond; ++tick)
    run.tick(ramp.tick(keys, player_of(run).body.speed_mps()));
}

class FirstCircuit : public testing::TestWithParam<std::string> {};

TEST_P(FirstCircuit, IsLappedOnKeysByALateDriverWithTheDefaultAssists) {
  const Rig rig(test::shipped_course(GetParam()));
  // As it comes; looking too far ahead; keeping to the middle of the road; holding keys where a tap would do.
  for (const test::KeyStyle style :
       {test::KeyStyle{}, {.look_ahead_s = 1.2}, {.line_share = 0.0}, {.holds_above_radps = 0.1}}) {
    const Lap lap = lap_on_keys(rig, Assists::full, style);
    std::printf("%s: %.1f%% of the ideal\n", GetParam().c_str(), 100.0 * rig.share_of_ideal(lap));
    EXPECT_TRUE(lap.valid());
    EXPECT_LE(rig.share_of_ideal(lap), 1.12);
  }
}

INSTANTIATE_TEST_SUITE_P(Assists, FirstCircuit,
                         testing::Values("suzuka", "silverstone", "marina_bay", "miami", "doken"),
                         [](const auto& circuit) { return circuit.param; });

TEST(Assists, ALateDriverOnKeysLapsAll24CircuitsWithBrakingHelpAlone) {
  double worst = 0.0;
  for (const char* course : {"melbourne", "shanghai",    "suzuka",     "bahrain",   "jeddah",    "miami",
                             "imola",     "monaco",      "catalunya",  "montreal",  "spielberg", "silverstone",
                             "spa",       "hungaroring", "zandvoort",  "monza",     "baku",      "marina_bay",
                             "austin",    "mexico_city", "interlagos", "las_vegas", "lusail",    "yas_marina"}) {
    const Rig rig(test::shipped_course(course));
    const Lap lap = lap_on_keys(rig, Assists::braking, {});
    EXPECT_TRUE(lap.valid()) << course;
    EXPECT_LE(rig.share_of_ideal(lap), 1.10) << course;
    worst = std::max(worst, rig.share_of_ideal(lap));
  }
  std::printf("at worst %.1f%% of the ideal\n", 100.0 * worst);
}

TEST(Assists, FollowTheGripOfAWetRoad) {
  const Rig rig(test::shipped_course("suzuka"));
  for (const Assists assists : {Assists::braking, Assists::full}) {
    sim::Setup setup = test::Solo{.track = rig.track, .start = Start::flying, .assists = assists};
    setup.weather = Weather::wet;
    Simulation run(setup, rig.plan);
    test::KeyDriver driver({});
    while (player_of(run).timing.laps.empty() && run.world().seconds() < 200.0) run.tick(driver.tick(run.world()));
    const Lap lap = player_of(run).timing.laps.at(0);
    EXPECT_TRUE(lap.valid());
    EXPECT_LE(rig.share_of_ideal(lap), 1.12 * 1.2);
  }
}

// In the middle of a long straight, 12 m wide.
Simulation at_300_kmh(const Rig& rig, Assists assists) {
  World world = rig.flying(assists).world();
  Car& car = world.cars[test::kHuman];
  car.body = make_body(rig.spec, rig.track->pose_at(car.place.s_m), geo::kmh_to_mps(300.0));
  return Simulation(world);
}

TEST(Assists, ATapAt300KmhMovesTheCarALaneAndLeavesItOnTheRoad) {
  const Rig rig(test::oval_track(4000.0, 80.0));
  for (const Assists assists : {Assists::line, Assists::braking}) {
    for (const bool left : {true, false}) {
      Simulation run = at_300_kmh(rig, assists);
      KeyRamp ramp;
      hold(run, ramp, {.left = left, .right = !left, .throttle = true}, 0.3);
      hold(run, ramp, {.throttle = true}, 4.0);
      std::printf("moved %.2f m\n", player_of(run).place.offset_m);
      EXPECT_NEAR(player_of(run).place.offset_m, left ? 3.5 : -3.5, 1.0);
      EXPECT_TRUE(player_of(run).timing.running && player_of(run).timing.current.valid());
    }
  }
}

TEST(Assists, BelowFullAHeldKeyLeavesTheRoadAndNoCornerIsTakenUnasked) {
  const Rig straight(test::oval_track(4000.0, 80.0));
  Simulation held = at_300_kmh(straight, Assists::braking);
  KeyRamp ramp;
  hold(held, ramp, {.left = true, .throttle = true}, 1.5);
  EXPECT_TRUE(player_of(held).off_track);

  Simulation idle = Rig(test::shipped_course("suzuka")).flying(Assists::braking);
  ramp = {};
  hold(idle, ramp, {.throttle = true}, 20.0);
  EXPECT_EQ(player_of(idle).timing.current.void_reason, VoidReason::off_track);
}

// Whatever a level does, the bare car does the same when it is given the commands that the help made.
TEST(Assists, AddNoGripAtAnyLevel) {
  const Rig rig(test::shipped_course("suzuka"));
  for (const Assists assists : {Assists::line, Assists::braking, Assists::full}) {
    Simulation helped = rig.flying(assists);
    Simulation bare = rig.flying(Assists::off);
    test::KeyDriver driver({.brake_at_share = assists == Assists::line ? 0.8 : 0.0});
    while (helped.world().seconds() < 40.0) {
      const Command asked = driver.tick(helped.world());
      bare.tick(
          assisted(asked, assists, bare.world().context(test::kHuman), player_of(bare).body, player_of(bare).place));
      helped.tick(asked);
      ASSERT_EQ(player_of(helped).body.pose, player_of(bare).body.pose) << helped.world().seconds();
    }
  }
}

TEST(Assists, ACarefulDriverLapsOnKeysWithNone) {
  const Rig rig(test::shipped_course("silverstone"));
  const Lap lap = lap_on_keys(rig, Assists::off, {.line_share = 0.5, .brake_at_share = 0.8});
  std::printf("%.1f%% of the ideal\n", 100.0 * rig.share_of_ideal(lap));
  EXPECT_TRUE(lap.valid());
  EXPECT_LE(rig.share_of_ideal(lap), 1.3);
}

TEST(Assists, KeepAPlayerWhoNeverLiftsFromRammingTheFieldYetLetThemPass) {
  for (const char* course : {"monza", "marina_bay"}) {
    const Rig rig(test::shipped_course(course));
    Simulation run(test::Solo{.track = rig.track, .laps = 1, .rivals = 11, .difficulty = 0, .assists = Assists::full},
                   rig.plan);
    test::KeyDriver driver({});
    while (!player_of(run).done() && run.world().seconds() < 2.0 * rig.plan->lap_time_s)
      run.tick(driver.tick(run.world()));
    for (const Car& car : run.world().cars) EXPECT_EQ(car.crashes, 0) << course;
    EXPECT_TRUE(player_of(run).done()) << course;
    EXPECT_NE(standings(run.world()).back().car, test::kHuman) << course;
  }
}

TEST(Assists, BrakeForACarAheadOnlyWhenClosingOnIt) {
  const Rig rig(test::oval_track(2000.0, 80.0));
  const geo::Pose pose = rig.track->pose_at(100.0);
  constexpr Command kFlatOut{.throttle = kFullPedal};
  const auto behind = [&](CarAhead ahead, Assists assists = Assists::braking) {
    return assisted(kFlatOut, assists, rig.context(), make_body(rig.spec, pose, 60.0),
                    rig.track->locate_anywhere(pose.position), ahead);
  };
  EXPECT_EQ(behind({.gap_m = 10.0, .speed_mps = 30.0}), Command{.brake = kFullPedal});
  EXPECT_EQ(behind({.gap_m = 10.0, .speed_mps = 30.0}, Assists::line), kFlatOut);
  EXPECT_EQ(behind({.gap_m = 10.0, .speed_mps = 65.0}), kFlatOut);
  EXPECT_EQ(behind({.gap_m = 150.0, .speed_mps = 50.0, .brake = 1.0}), kFlatOut);
}

TEST(Assists, TakeNoCornerForAPlayerWhoDoesNotSteer) {
  const Rig rig(test::shipped_course("suzuka"));
  Simulation run = rig.flying(Assists::full);
  KeyRamp ramp;
  hold(run, ramp, {.throttle = true}, 7.0);
  EXPECT_TRUE(player_of(run).timing.current.valid()) << "the straight";
  hold(run, ramp, {.throttle = true}, 13.0);
  EXPECT_EQ(player_of(run).timing.current.void_reason, VoidReason::off_track) << "the first corner";
}

TEST(Assists, LetThePlayerLeaveTheLineAndStayThere) {
  const Rig rig(test::oval_track(2000.0, 80.0));
  Simulation run = rig.flying(Assists::full);
  const auto beside_line_m = [&] {
    const track::Place& place = player_of(run).place;
    return place.offset_m - rig.plan->points[place.station].offset_m;
  };
  KeyRamp ramp;
  hold(run, ramp, {.left = true, .throttle = true}, 1.2);
  hold(run, ramp, {.throttle = true}, 0.3);
  EXPECT_GT(beside_line_m(), 3.0);
  hold(run, ramp, {.throttle = true}, 1.0);
  EXPECT_GT(beside_line_m(), rig.spec.width_m);
  hold(run, ramp, {.left = true, .throttle = true}, 4.0);
  EXPECT_TRUE(player_of(run).timing.current.valid()) << "a key held too long stops at the edge";
}

TEST(Assists, EachLevelChangesOnlyWhatItNames) {
  const Rig rig(test::oval_track(900.0, 40.0));
  const double s_m = rig.plan->braking_points_s_m.front() + 30.0;
  const geo::Pose pose = rig.track->pose_at(s_m);
  const auto with = [&](Assists assists, double speed_mps, Command command) {
    return assisted(command, assists, rig.context(), make_body(rig.spec, pose, speed_mps),
                    rig.track->locate_anywhere(pose.position));
  };
  constexpr Command kAsked{.steer = -kFullSteer, .throttle = kFullPedal};
  EXPECT_EQ(with(Assists::off, 90.0, kAsked), kAsked);
  EXPECT_EQ(with(Assists::line, 90.0, kAsked), kAsked);
  EXPECT_EQ(with(Assists::braking, 90.0, kAsked), (Command{.steer = -kFullSteer, .brake = kFullPedal}));
  EXPECT_GT(with(Assists::full, 90.0, kAsked).steer, -kFullSteer);
  EXPECT_EQ(with(Assists::full, 20.0, {}).throttle, 0);
  EXPECT_EQ(with(Assists::full, 2.0, kAsked), kAsked) << "at a walk the player has the car";
}

TEST(Assists, BrakingNeedReachesOneAtTheBrakingDistance) {
  const Rig rig(test::oval_track(900.0, 40.0));
  const int apex = static_cast<int>(510.0 / rig.track->spacing_m());
  const double apex_mps = rig.plan->points[apex].ceiling_mps;
  const double distance_m = braking_distance_m(rig.spec, 80.0, apex_mps);
  EXPECT_NEAR(braking_need(rig.context(), apex, distance_m, 80.0), 1.0, 0.01);
  EXPECT_NEAR(braking_need(rig.context(), apex, 2.0 * distance_m, 80.0), 0.5, 0.01);
  EXPECT_EQ(braking_need(rig.context(), apex, 10.0, apex_mps - 1.0), 0.0);
}

int steer_after(KeyRamp& ramp, HeldKeys keys, int ticks, double speed_mps) {
  Command command;
  for (int tick = 0; tick < ticks; ++tick) command = ramp.tick(keys, speed_mps);
  return command.steer;
}

TEST(KeyRamp, ATapSteersLessAtSpeedAndTheWheelComesBack) {
  KeyRamp slow;
  KeyRamp fast;
  const int fast_steer = steer_after(fast, {.left = true}, 10, 80.0);
  EXPECT_NEAR(fast_steer, 0.25 * kFullSteer, 8);
  EXPECT_GT(steer_after(slow, {.left = true}, 10, 10.0), 1.5 * fast_steer);
  EXPECT_EQ(steer_after(fast, {.right = true}, 60, 80.0), -kFullSteer);
  EXPECT_EQ(steer_after(fast, {.left = true, .right = true}, 60, 80.0), 0);
}

TEST(KeyRamp, SteadyTapsHoldAPartOfTheLock) {
  KeyRamp ramp;
  int steer = 0;
  for (int tap = 0; tap < 20; ++tap) {
    steer_after(ramp, {.left = true}, 10, 50.0);
    steer = steer_after(ramp, {}, 10, 50.0);
  }
  EXPECT_GT(steer, 0.2 * kFullSteer);
  EXPECT_LT(steer, 0.6 * kFullSteer);
}

}  // namespace
}  // namespace ortholap::sim
