#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "race/scenes.hpp"
#include "support/shapes.hpp"
#include "support/solo.hpp"

namespace ortholap::test {
namespace {

sim::Entrant entrant_in(const char* car, int slot, sim::Driver driver = sim::Driver::ai) {
  return {.driver = driver,
          .name = std::string(car) + std::to_string(slot),
          .car = cars::shipped_car(car),
          .grid_slot = slot};
}

sim::Setup race_of(std::vector<sim::Entrant> entrants, int laps = 0) {
  return {.track = shared_track(oval_track()),
          .kind = sim::RunKind::race,
          .entrants = std::move(entrants),
          .laps = laps,
          .difficulty = 100};
}

TEST(Entrants, KindsOfCarShareARaceAndEachDrivesAtItsOwnPace) {
  sim::Simulation simulation(race_of({entrant_in("kart", 0), entrant_in("road", 1), entrant_in("f1", 5)}, 3));
  run_until(simulation, sim::is_over, 400.0);
  const sim::World& world = simulation.world();
  ASSERT_TRUE(sim::is_over(world));
  EXPECT_EQ(sim::standings(world).front().name, "f15");
  EXPECT_LT(world.plan(2).lap_time_s, 0.7 * world.plan(0).lap_time_s);
  for (int car = 0; car < 3; ++car) {
    EXPECT_EQ(world.cars[car].crashes, 0);
    EXPECT_NEAR(world.cars[car].timing.best_valid_lap()->time_ms / 1000.0 / world.plan(car).lap_time_s, 1.03, 0.035);
  }
}

TEST(Entrants, StandInTheirOwnGridSlots) {
  const sim::World world = sim::make_world(race_of({entrant_in("f1", 19), entrant_in("f1", 0), entrant_in("f1", 7)}));
  for (int car = 0; car < 3; ++car) {
    EXPECT_EQ(world.cars[car].body.pose, world.track().grid()[world.entrant(car).grid_slot]);
  }
  EXPECT_NEAR(world.cars[1].progress_m - world.cars[0].progress_m, 19 * track::kGridSlotGapM, 1.0);
  EXPECT_THROW(sim::make_world(race_of({entrant_in("f1", 3), entrant_in("f1", 3)})), std::invalid_argument);
  EXPECT_THROW(sim::make_world(race_of({})), std::invalid_argument);
  EXPECT_THROW(sim::make_world(race_of({sim::Entrant{}})), std::invalid_argument);
}

TEST(Entrants, EachHumanHasItsOwnCommandAndGearbox) {
  sim::Setup setup = race_of({entrant_in("f1", 0), entrant_in("f1", 1, sim::Driver::human),
                              entrant_in("f1", 4, sim::Driver::human), entrant_in("f1", 9, sim::Driver::human)});
  setup.entrants[2].gearbox = sim::Gearbox::manual;
  sim::Simulation simulation(setup);
  const std::array<std::optional<sim::Command>, 3> commands{sim::Command{.throttle = sim::kFullPedal},
                                                            sim::Command{.throttle = sim::kFullPedal}, sim::Command{}};
  const sim::World& world = simulation.world();
  while (world.tick < world.start_tick + 4 * sim::kTicksPerSecond) simulation.tick_humans(commands);
  EXPECT_EQ(world.first_human(), 1);
  EXPECT_GT(world.cars[0].body.speed_mps(), 20.0);
  EXPECT_GT(world.cars[1].body.gear, 1);
  EXPECT_GT(world.cars[2].body.speed_mps(), 20.0);
  EXPECT_EQ(world.cars[2].body.gear, 1);
  EXPECT_EQ(world.cars[3].body.speed_mps(), 0.0);
}

TEST(Entrants, AHitKeepsTheMomentumOfCarsOfDifferentMass) {
  sim::World world = sim::make_world(race_of({entrant_in("road", 0), entrant_in("kart", 1)}));
  run_world(world, static_cast<double>(world.start_tick + 1) * sim::kTickS);
  put_car(world, 0, {{0.0, 0.0}, {1.0, 0.0}}, 5.0);
  put_car(world, 1, {{4.0, 0.0}, {1.0, 0.0}}, 0.0);
  for (int tick = 0; tick < 120 && world.collisions.empty(); ++tick) run_world(world, sim::kTickS);
  ASSERT_EQ(world.collisions.size(), 2U);
  EXPECT_GT(world.collisions[1].kick_mps.x, 4.0);
  EXPECT_NEAR(world.collisions[0].kick_mps.x * 1400.0 + world.collisions[1].kick_mps.x * 175.0, 0.0, 1e-9);
}

TEST(Entrants, InATimeTrialCarsPassThroughEachOther) {
  sim::Setup setup = race_of({entrant_in("f1", 0, sim::Driver::human), entrant_in("f1", 1, sim::Driver::human)}, 1);
  setup.kind = sim::RunKind::time_trial;
  setup.start = sim::Start::flying;
  sim::Simulation simulation(setup);
  EXPECT_TRUE(events_of(run_until(simulation, sim::is_over, 60.0), sim::Event::Kind::touched).empty());
  EXPECT_EQ(simulation.world().cars[0].timing.laps.at(0), simulation.world().cars[1].timing.laps.at(0));
}

TEST(Entrants, APlanIsOnlyAdvice) {
  sim::Setup setup = Solo{.track = shared_track(oval_track())};
  setup.entrants[0].wing_level = 0.3;
  sim::World plain = sim::make_world(setup);
  sim::Plan wrong = plain.plan(0);
  wrong.wing_level = 1.0;
  for (sim::PlanPoint& point : wrong.points) point.speed_mps = point.ceiling_mps = 5.0;
  sim::World misadvised = sim::make_world(setup, std::make_shared<const sim::Plan>(wrong));
  run_world(plain, 5.0, {.throttle = sim::kFullPedal});
  run_world(misadvised, 5.0, {.throttle = sim::kFullPedal});
  EXPECT_EQ(plain.cars[0].body.pose, misadvised.cars[0].body.pose);
}

TEST(Entrants, MayStartAnywhereAlongTheLapAtThePlansSpeed) {
  sim::Setup setup = Solo{.track = shared_track(oval_track()), .laps = 1};
  for (const double s_m : {0.0, 150.0, 420.0, 1200.0}) {
    setup.entrants[0].start_s_m = s_m;
    sim::Simulation simulation(setup);
    const sim::World& world = simulation.world();
    const sim::Car& car = world.cars[0];
    EXPECT_NEAR(world.track().ahead_m(s_m, car.place.s_m), 0.0, world.track().spacing_m() + 0.1);
    EXPECT_NEAR(car.body.speed_mps(), world.plan(0).points[car.place.station].speed_mps, 1e-9);
    run_for(simulation, 1.0);
    EXPECT_FALSE(car.timing.running);
    run_until(simulation, sim::is_over, 90.0);
    EXPECT_TRUE(car.timing.laps.at(0).can_set_record());
  }
}

TEST(Entrants, ACheckpointGivesTheSameFutureAndARewoundLapNoRecord) {
  sim::Simulation simulation(Solo{.track = shared_track(oval_track()), .rivals = 5});
  run_for(simulation, 40.0);
  const sim::Simulation::Checkpoint checkpoint = simulation.checkpoint();
  run_for(simulation, 30.0);
  const sim::Simulation first = simulation;
  simulation.restore(checkpoint);
  run_for(simulation, 30.0);
  EXPECT_EQ(sim::state_hash(simulation), sim::state_hash(first));
  EXPECT_EQ(simulation.world().front.size(), first.world().front.size());

  simulation.restore(checkpoint);
  simulation.tick(sim::Command{.buttons = sim::Command::rewound});
  run_for(simulation, 30.0);
  EXPECT_TRUE(simulation.world().cars[kHuman].timing.laps.at(1).valid());
  EXPECT_FALSE(simulation.world().cars[kHuman].timing.laps.at(1).can_set_record());
}

}  // namespace
}  // namespace ortholap::test
