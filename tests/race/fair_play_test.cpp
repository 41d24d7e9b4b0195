#include <gmock/gmock.h>

#include <utility>

#include "race/scenes.hpp"
#include "support/shapes.hpp"

namespace ortholap::test {
namespace {

using namespace sim;

struct Approach {
  geo::Vec2 position;
  double speed_mps = 0.0;
  geo::Vec2 forward{1.0, 0.0};
};

// Car 0 is the player's, and both roll on along the oval's straight.
World after_meeting(Approach player, Approach rival, bool damage = false) {
  World world = started_race({.track = walled_oval(), .laps = 1, .rivals = 1});
  world.setup.damage = damage;
  put_car(world, 0, {player.position, geo::unit(player.forward)}, player.speed_mps);
  put_car(world, 1, {rival.position, geo::unit(rival.forward)}, rival.speed_mps);
  run_world(world, 1.8);
  return world;
}

TEST(Stewards, TheCarThatRamsAnotherIsPenalisedOnceWhoeverDrivesIt) {
  const World by_player = after_meeting({{0.0, 0.0}, 42.0}, {{10.0, 0.0}, 30.0});
  ASSERT_EQ(by_player.cars[0].penalties.size(), 1U);
  EXPECT_EQ(by_player.cars[0].penalty_s(), 5);
  EXPECT_EQ(by_player.cars[0].penalties[0].other, 1);
  EXPECT_EQ(by_player.cars[1].penalty_s(), 0);

  const World by_rival = after_meeting({{10.0, 0.0}, 30.0}, {{0.0, 0.0}, 60.0});
  EXPECT_EQ(by_rival.cars[0].penalty_s(), 0);
  EXPECT_EQ(by_rival.cars[1].penalty_s(), 10);
}

TEST(Stewards, SideBySideTheCarThatMovedAcrossIsToBlame) {
  const World world = after_meeting({{0.0, -4.0}, 50.0, {1.0, 0.22}}, {{0.0, 0.0}, 49.0});
  EXPECT_EQ(world.cars[0].penalty_s(), 5);
  EXPECT_EQ(world.cars[1].penalty_s(), 0);
}

TEST(Stewards, ANudgeIsFreeUnlessTheOtherCarThenCrashes) {
  World world = started_race({.track = walled_oval(), .rivals = 1});
  put_car(world, 0, {{0.0, 0.0}, {1.0, 0.0}}, 34.0);
  put_car(world, 1, {{6.0, 0.0}, {1.0, 0.0}}, 30.0);
  ASSERT_FALSE(events_of(run_world(world, 0.3), Event::Kind::touched).empty());
  World thrown_off = world;
  run_world(world, 2.0);
  EXPECT_EQ(world.cars[0].penalty_s(), 0);

  put_car(thrown_off, 1, {{30.0, 3.0}, geo::unit({1.0, 1.0})}, 30.0);
  ASSERT_FALSE(events_of(run_world(thrown_off, 1.0), Event::Kind::crashed).empty());
  EXPECT_EQ(thrown_off.cars[0].penalty_s(), 5);
}

TEST(Stewards, ACarThatDrivesTheWrongWayIsToBlame) {
  const World world = after_meeting({{20.0, 0.0}, 5.0, {-1.0, 0.0}}, {{0.0, 0.0}, 30.0});
  EXPECT_EQ(world.cars[0].penalty_s(), 10);
  EXPECT_EQ(world.cars[1].penalty_s(), 0);
}

TEST(Stewards, AJumpStartCostsFiveSecondsAndBrakingHelpPreventsIt) {
  for (const Assists assists : {Assists::off, Assists::line, Assists::braking, Assists::full}) {
    Simulation simulation(Solo{.track = walled_oval(), .rivals = 1, .assists = assists});
    const World& world = simulation.world();
    run_until(
        simulation, [](const World& now) { return now.tick == now.start_tick; }, 10.0, Command{.throttle = kFullPedal});
    const bool held = assists == Assists::braking || assists == Assists::full;
    EXPECT_EQ(world.cars[kHuman].body.speed_mps() == 0.0, held);
    EXPECT_EQ(world.cars[kHuman].penalty_s(), held ? 0 : 5);
  }
}

TEST(Stewards, NowAndThenARivalJumpsTheStart) {
  sim::Setup setup = Solo{.track = walled_oval(), .rivals = 19};
  const auto plan = make_world(setup).equipment[0].plan;
  int jumps = 0;
  for (setup.seed = 1; setup.seed <= 60; ++setup.seed) {
    Simulation simulation(setup, plan);
    jumps += static_cast<int>(events_of(run_for(simulation, 4.1), Event::Kind::penalised).size());
    EXPECT_EQ(simulation.world().cars[kHuman].penalty_s(), 0);
  }
  EXPECT_THAT(jumps, testing::AllOf(testing::Ge(1), testing::Le(10)));
}

TEST(Stewards, APenaltyCountsInTheResult) {
  sim::Setup setup = Solo{.track = walled_oval(), .laps = 1, .rivals = 1, .difficulty = 100};
  std::swap(setup.entrants[0].grid_slot, setup.entrants[1].grid_slot);
  World world = make_world(setup);
  world.cars[kHuman].penalties.push_back({.seconds = 5});
  Simulation simulation(world);
  const Events flags = events_of(run_until(simulation, is_over, 60.0), Event::Kind::finished);
  EXPECT_EQ(flags.at(0).car, kHuman);
  const std::vector<Standing> results = standings(simulation.world());
  EXPECT_EQ(results[1].car, kHuman);
  EXPECT_DOUBLE_EQ(results[1].time_s,
                   static_cast<double>(simulation.world().cars[kHuman].timing.laps[0].time_ms + 5000) / 1000.0);
  EXPECT_NEAR(results[1].gap_s, results[1].time_s - results[0].time_s, 1e-9);
}

TEST(Damage, IsOptionalAndCostsDownforce) {
  const Approach fast{{0.0, 0.0}, 45.0};
  const Approach slow{{10.0, 0.0}, 30.0};
  EXPECT_EQ(after_meeting(fast, slow).cars[0].handling.downforce, 1.0);
  EXPECT_EQ(after_meeting({{4.0, 0.0}, 32.0}, slow, true).cars[0].handling.downforce, 1.0);
  EXPECT_THAT(after_meeting(fast, slow, true).cars[0].handling.downforce,
              testing::AllOf(testing::Lt(0.95), testing::Ge(0.75)));
}

TEST(Damage, SlowsACarUntilItStops) {
  sim::Setup setup = Solo{.track = shipped_track("spielberg"), .start = Start::flying, .laps = 12, .rivals = 1};
  setup.damage = true;
  World world = make_world(setup);
  world.cars[1].damage = 1.0;
  Simulation simulation(world);
  const Car& rival = simulation.world().cars[1];
  run_for(simulation, 10.0);
  EXPECT_EQ(rival.handling.downforce, 0.75);
  const DriveContext damaged = simulation.world().context(1);
  EXPECT_GT(damaged.plan.slowed.time_s(damaged.handling), 1.02 * damaged.plan.lap_time_s);
  run_until(
      simulation, [&](const World&) { return rival.timing.laps.size() == 3; }, 400.0);
  EXPECT_EQ(rival.upkeep.stops(), 1);
  EXPECT_EQ(rival.handling.downforce, 1.0);
}

}  // namespace
}  // namespace ortholap::test
