#include <gmock/gmock.h>

#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "race/scenes.hpp"
#include "race/test_laps.hpp"
#include "sim/race/pits.hpp"
#include "sim/upkeep/pit_stop.hpp"
#include "sim/upkeep/strategy.hpp"
#include "sim/upkeep/weather.hpp"
#include "support/shapes.hpp"

namespace ortholap::test {
namespace {

using sim::Compound;
using testing::AllOf;
using testing::Ge;
using testing::Le;
using Call = sim::Command::Call;

const TestLaps& bahrain_laps() {
  static const TestLaps kLaps(shipped_track("bahrain"));
  return kLaps;
}

const TrackPtr& pit_oval() {
  static const TrackPtr kOval = shared_track(pit_oval_track());
  return kOval;
}

sim::Setup on_pit_oval(int laps, double wear, sim::Weather weather = sim::Weather::dry, int rivals = 0) {
  sim::Setup setup = Solo{.track = pit_oval(), .laps = laps, .rivals = rivals, .difficulty = 90};
  setup.wear = wear;
  setup.weather = weather;
  return setup;
}

// Pirelli's steps, and TUM's median over the races of 2019.
TEST(Tyres, CompoundsAndFuelCostWhatTheyReallyDo) {
  const TestLaps& laps = bahrain_laps();
  const double soft_s = laps.dry_lap_s(Compound::soft);
  const double medium_s = laps.dry_lap_s(Compound::medium);
  EXPECT_THAT(medium_s - soft_s, AllOf(Ge(0.6), Le(1.0)));
  EXPECT_THAT(laps.dry_lap_s(Compound::hard) - medium_s, AllOf(Ge(0.6), Le(1.0)));
  EXPECT_NEAR((laps.dry_lap_s(Compound::soft, 100.0) - soft_s) / 10.0, 0.3, 0.05);
}

// The wet poles of 2024 and 2025, and Pirelli's crossovers.
TEST(Rain, SlowsALapAsItReallyDoes) {
  const TestLaps& laps = bahrain_laps();
  const double dry_s = laps.dry_lap_s(Compound::soft);
  EXPECT_THAT(laps.wet_lap_s() / dry_s, AllOf(Ge(1.12), Le(1.20)));
  EXPECT_NEAR(laps.crossover_lap_s(Compound::soft, Compound::intermediate) / dry_s, 1.11, 0.01);
  EXPECT_NEAR(laps.crossover_lap_s(Compound::intermediate, Compound::wet) / dry_s, 1.16, 0.015);
}

// The median of 2025's stops there under green flags.
TEST(PitStop, LosesWhatARealOneDoes) { EXPECT_NEAR(bahrain_laps().stop_loss_s(), 23.5, 2.5); }

TEST(PitStop, KeepsToTheLaneItsLimitAndItsBoxInAnyCarAndWeather) {
  EXPECT_THAT(bahrain_laps().stop_faults(sim::Weather::wet, 19), testing::IsEmpty());
  EXPECT_THAT(TestLaps(shipped_track("yas_marina"), "f1-2026").stop_faults(sim::Weather::dry, 0), testing::IsEmpty());
  EXPECT_THAT(TestLaps(pit_oval(), "road").stop_faults(sim::Weather::wet, 7), testing::IsEmpty());
  EXPECT_THAT(TestLaps(pit_oval(), "kart").stop_faults(sim::Weather::dry, 0), testing::IsEmpty());
}

TEST(PitStop, TakesOverACarThatIsSteeredInAndFitsTheTyresChosenOnTheWay) {
  sim::Simulation simulation(on_pit_oval(3, 10.0));
  const sim::World& world = simulation.world();
  const sim::Car& car = world.cars[kHuman];
  const track::PitLane& pit = *pit_oval()->pit_lane();
  while (car.progress_m < pit_oval()->wrap_s(pit.on_lap.from_m) - 40.0) simulation.tick(calling(world, Call::none));
  while (car.upkeep.stage == sim::PitStage::none && car.timing.laps.empty()) {
    sim::Car aiming = car;
    aiming.pit_place = pit.road.locate_anywhere(car.body.pose.position);
    simulation.tick(sim::follow_pit_lane(aiming, world.context(kHuman)));
  }
  ASSERT_EQ(car.upkeep.stage, sim::PitStage::arriving);
  EXPECT_GT(car.upkeep.worn, 0.05);

  // Neither the wheel nor a change of mind gets it out now.
  simulation.tick(sim::Command{.call = Call::hard});
  const Events events = run_until(
      simulation, [&](const sim::World&) { return car.upkeep.stage == sim::PitStage::leaving; }, 60.0,
      sim::Command{.steer = sim::kFullSteer, .throttle = sim::kFullPedal, .call = Call::stay_out});
  const Events released = events_of(events, sim::Event::Kind::pit_released);
  ASSERT_EQ(released.size(), 1U);
  EXPECT_THAT(released.front().time_ms, AllOf(Ge(2000), Le(3500)));
  EXPECT_EQ(car.upkeep.compound(), Compound::hard);
  EXPECT_EQ(car.upkeep.stints.back().from_lap, 1);
  EXPECT_EQ(car.upkeep.worn, 0.0);
  run_until(
      simulation, [&](const sim::World&) { return car.upkeep.stage == sim::PitStage::none; }, 60.0);
  ASSERT_EQ(car.timing.laps.size(), 1U);
  EXPECT_TRUE(car.timing.laps.front().valid());
}

TEST(PitStop, IsNotMadeOnTheLastLapOrWithoutWearRainOrDamage) {
  for (const sim::Setup& setup : {on_pit_oval(1, 10.0), on_pit_oval(2, 0.0)}) {
    sim::Simulation simulation(setup);
    while (!sim::is_over(simulation.world())) simulation.tick(calling(simulation.world(), Call::medium));
    EXPECT_EQ(simulation.world().cars[kHuman].upkeep.stops(), 0);
  }
}

TEST(PitCall, OneKeyGoesThroughTheTyresAndThenCancels) {
  sim::Simulation simulation(on_pit_oval(5, 10.0));
  const sim::Upkeep& upkeep = simulation.world().cars[kHuman].upkeep;
  const auto press = [&] { simulation.tick(sim::Command{.call = sim::next_call(simulation.world(), kHuman)}); };
  std::set<Compound> called;
  for (int presses = 0; presses < 3; ++presses) {
    press();
    called.insert(upkeep.call.value());
  }
  EXPECT_EQ(called, (std::set{Compound::soft, Compound::medium, Compound::hard}));
  press();
  EXPECT_FALSE(upkeep.call);
}

TEST(PitCall, OnTheGridChangesTheTyresAtOnce) {
  sim::Simulation simulation(on_pit_oval(5, 0.0, sim::Weather::wet, 1));
  const sim::Car& car = simulation.world().cars[kHuman];
  ASSERT_EQ(car.upkeep.compound(), Compound::wet);
  const double wet_grip = car.handling.grip;
  simulation.tick(sim::Command{.call = sim::next_call(simulation.world(), kHuman)});
  EXPECT_EQ(car.upkeep.compound(), Compound::soft);
  EXPECT_LT(car.handling.grip, 0.8 * wet_grip);
  EXPECT_EQ(car.upkeep.stops(), 0);
}

TEST(Tyres, WearMuchFasterInASlide) {
  const auto worn_per_m = [](std::int8_t steer) {
    sim::Setup setup = Solo{.track = open_ground(), .start = sim::Start::flying};
    setup.wear = 1.0;
    sim::World world = sim::make_world(setup);
    run_world(world, 4.0, {.steer = steer, .throttle = sim::kFullPedal / 4});
    return world.cars[kHuman].upkeep.worn / world.cars[kHuman].body.odometer_m;
  };
  EXPECT_GT(worn_per_m(sim::kFullSteer), 3.0 * worn_per_m(sim::kFullSteer * 2 / 3));
}

TEST(Fuel, LastsTheRunWhateverItsScale) {
  for (const int laps : {2, 4}) {
    sim::Setup setup = on_pit_oval(laps, 0.0);
    setup.wear = sim::wear_for_distance(*pit_oval(), laps);
    sim::Simulation simulation(setup);
    const sim::Upkeep& upkeep = simulation.world().cars[kHuman].upkeep;
    EXPECT_THAT(upkeep.fuel_kg, AllOf(Ge(90.0), Le(110.0)));
    run_until(simulation, sim::is_over, 400.0);
    EXPECT_LT(upkeep.fuel_kg, 5.0);
  }
}

TEST(Upkeep, ADryRunWithoutWearHasTheIdealCar) {
  sim::Simulation simulation(on_pit_oval(1, 0.0));
  run_for(simulation, 10.0);
  EXPECT_TRUE(simulation.world().context(kHuman).is_ideal());
  EXPECT_EQ(simulation.world().cars[kHuman].upkeep.worn, 0.0);
}

TEST(Strategy, AGrandPrixHasOneOrTwoStops) {
  sim::Setup setup = bahrain_laps().setup();
  setup.start = sim::Start::grid;
  setup.laps = 57;
  setup.wear = 1.0;
  sim::Simulation simulation(setup, bahrain_laps().plan());
  run_for(simulation, 200.0);
  const sim::StopPlan plan = sim::plan_stops(simulation.world().cars[kHuman], simulation.world().context(kHuman));
  ASSERT_THAT(plan.stops.size(), AllOf(Ge(1U), Le(2U)));
  EXPECT_LE(plan.window_from_lap, plan.stops.front().lap);
  EXPECT_GE(plan.window_to_lap, plan.stops.front().lap);
  EXPECT_GT(plan.window_from_lap, 8);
}

TEST(Strategy, TheCrewsPlanBeatsStayingOutAndStoppingEveryOtherLap) {
  const auto race_s = [](std::optional<int> laps_a_stint) {
    sim::Simulation simulation(on_pit_oval(10, 25.0));
    const sim::World& world = simulation.world();
    const sim::Car& car = world.cars[kHuman];
    while (!sim::is_over(world)) {
      const bool due = laps_a_stint && car.upkeep.call_due && (car.timing.laps.size() + 1) % *laps_a_stint == 0;
      simulation.tick(laps_a_stint ? std::optional(calling(world, due ? Call::soft : Call::none)) : std::nullopt);
    }
    return world.seconds();
  };
  const double planned_s = race_s(std::nullopt);
  EXPECT_LT(planned_s, race_s(99));
  EXPECT_LT(planned_s, race_s(2));
}

TEST(Strategy, RivalsComeInWhenTheRainDoesAndRejoinWhereTheyWereTold) {
  sim::Setup setup = on_pit_oval(14, 0.0, sim::Weather::changing, 5);
  while (sim::sky_at(setup, 0.0).rain > 0.0 || sim::next_change(setup, 0.0)->rain < sim::kHeavyRain) ++setup.seed;
  for (sim::Entrant& entrant : setup.entrants) entrant.tyres = Compound::soft;
  sim::Simulation simulation(setup);
  const sim::World& world = simulation.world();

  // Alone in the pits on lap 2, the player comes out last.
  run_for(simulation, 45.0);
  EXPECT_EQ(sim::rejoin_position(world, kHuman), 6);

  run_until(
      simulation, [](const sim::World& now) { return now.sky.wetness == 1.0; }, 400.0);
  run_for(simulation, 45.0);
  for (const sim::Car& car : world.cars) EXPECT_FALSE(sim::is_slick(car.upkeep.compound()));
}

TEST(Strategy, ARivalCoversACarThatHasStoppedBehindIt) {
  sim::Simulation simulation(on_pit_oval(40, 6.0, sim::Weather::dry, 1));
  const auto could_wait = [](const sim::World& now) {
    if (!now.cars[1].upkeep.call_due) return false;
    const sim::StopPlan plan = sim::plan_stops(now.cars[1], now.context(1));
    return plan.cost_now_s > 0.0 && plan.cost_now_s < 2.0;
  };
  run_until(simulation, could_wait, 900.0, sim::Command{.brake = sim::kFullPedal, .buttons = sim::Command::recover});
  sim::World world = simulation.world();
  ASSERT_TRUE(could_wait(world));
  EXPECT_EQ(sim::crew_call(world, 1), Call::stay_out);

  sim::Car& threat = world.cars[kHuman];
  threat.upkeep.stints.resize(world.cars[1].upkeep.stints.size() + 1);
  const double lap_s = sim::usual_lap_s(world.cars[1], world.context(1));
  threat.progress_m = world.cars[1].progress_m - sim::stop_loss_s(world.context(1)) / lap_s * pit_oval()->length_m();
  EXPECT_NE(sim::crew_call(world, 1), Call::stay_out);
}

TEST(Weather, ChangesInEveryRaceAsForecastAndNeverAtAStroke) {
  std::set<std::pair<double, double>> openings;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    sim::Setup setup = on_pit_oval(20, 0.0, sim::Weather::changing);
    setup.seed = seed;
    const sim::WeatherChange change = sim::next_change(setup, 0.0).value();
    const double rain = sim::sky_at(setup, 0.0).rain;
    EXPECT_LT(change.at_s, 300.0);
    EXPECT_EQ(sim::sky_at(setup, change.at_s - 0.01).rain, rain);
    EXPECT_NEAR(sim::sky_at(setup, change.at_s + 30.0).rain, change.rain, 1e-9);
    EXPECT_NE(change.rain, rain);
    openings.emplace(rain, change.rain);
    for (int second = 1; second < 1200; ++second) {
      ASSERT_NEAR(sim::sky_at(setup, second).wetness, sim::sky_at(setup, second - 1).wetness, 0.02) << seed;
    }
  }
  EXPECT_GE(openings.size(), 4U);
}

TEST(Weather, ARewindTakesTheSkyBackToo) {
  sim::Setup setup = on_pit_oval(3, 0.0, sim::Weather::changing);
  sim::Simulation simulation(setup);
  run_for(simulation, sim::next_change(setup, 0.0)->at_s + 1.0);
  const sim::Simulation::Checkpoint checkpoint = simulation.checkpoint();
  run_for(simulation, 2.0);
  const std::uint64_t hash = sim::state_hash(simulation);
  simulation.restore(checkpoint);
  run_for(simulation, 2.0);
  EXPECT_EQ(sim::state_hash(simulation), hash);
}

}  // namespace
}  // namespace ortholap::test
