// Slipstream, DRS, and what rivals make of them.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "race/made_up_races.hpp"
#include "race/scenes.hpp"
#include "sim/rivals/difficulty.hpp"
#include "support/shapes.hpp"

namespace ortholap::test {
namespace {

using namespace sim;

constexpr geo::Vec2 kEastward{1.0, 0.0};

int passes_in(const TrackPtr& track, double edge, int duels) {
  int passes = 0;
  for (int seed = 1; seed <= duels; ++seed) passes += gets_by(close_pair(track, edge, seed), 3) ? 1 : 0;
  return passes;
}

// The player, flat out for 4 s from 80 m/s, that far behind a car that does the same. A DRS zone begins at x = 100.
Body after_chase(double gap_m, double aside_m, bool with_zone) {
  track::TrackDef def = oval_track(2000.0);
  def.drs = with_zone ? std::vector<track::Section>{{100.0, 900.0}} : std::vector<track::Section>{};
  World world = started_race({.track = shared_track(def), .rivals = 1});
  put_car(world, kHuman, {{50.0, -3.0}, kEastward}, 80.0);
  put_car(world, 1, {{50.0 + gap_m, aside_m - 3.0}, kEastward}, 80.0);
  run_world(world, 4.0, {.throttle = kFullPedal});
  return world.cars[kHuman].body;
}

TEST(Battle, ASlipstreamAddsSpeedOnlyCloseBehindAnotherCar) {
  const double alone_mps = after_chase(200.0, 0.0, false).speed_mps();
  EXPECT_GT(after_chase(25.0, 0.0, false).speed_mps(), alone_mps + 2.0);
  EXPECT_EQ(after_chase(25.0, 6.0, false).speed_mps(), alone_mps);
}

TEST(Battle, DrsOpensOnlyWithinOneSecond) {
  EXPECT_TRUE(after_chase(0.9 * 80.0, 6.0, true).drs_open);
  EXPECT_FALSE(after_chase(1.1 * 80.0, 6.0, true).drs_open);
}

// `ortholap-bench-race duels` runs more of them.
TEST(Rivals, OnePercentQuickerGetsByAtMonzaAndSeldomAtMonaco) {
  EXPECT_EQ(passes_in(shipped_track("monza"), 0.01, 4), 4);
  EXPECT_LE(passes_in(shipped_track("monaco"), 0.01, 4), 1);
}

TEST(Rivals, OnlyABoldDriverAttacksACarOfNearlyItsOwnPace) {
  const TrackPtr monza = shipped_track("monza");
  const auto draws_level = [&](double attack) {
    sim::Setup setup = close_pair(monza, 0.003, 1);
    setup.entrants[0].character->mistakes = 0.0;
    setup.entrants[1].character->attack = attack;
    Simulation simulation(setup);
    const auto level = [](const World& now) { return now.cars[1].progress_m > now.cars[0].progress_m - 3.0; };
    run_until(simulation, level, 240.0);
    return level(simulation.world());
  };
  EXPECT_TRUE(draws_level(1.0));
  EXPECT_FALSE(draws_level(0.0));
}

// The oval turns left, so its racing line runs up to a corner on the right.
TEST(Rivals, ADefenderMovesOnceToTheInsideAndStaysThere) {
  const auto offsets_before_corner = [](double defence) {
    sim::Setup setup = close_pair(shared_track(oval_track(1200.0, 30.0, 14.0)), 0.002, 1);
    setup.entrants[0].character = {.pace = 0.9, .defence = defence, .mistakes = 0.0};
    setup.entrants[1].character = {.pace = 1.0, .attack = 0.0, .mistakes = 0.0};
    setup.entrants[1].start_s_m = *setup.entrants[0].start_s_m - 22.0;
    Simulation simulation(setup);
    std::vector<double> offsets_m;
    for (const double x_m : {400.0, 440.0, 480.0, 520.0}) {
      run_until(
          simulation, [&](const World& now) { return now.cars[0].body.pose.position.x > x_m; }, 20.0);
      offsets_m.push_back(simulation.world().cars[0].place.offset_m);
    }
    return offsets_m;
  };
  const std::vector<double> open = offsets_before_corner(0.0);
  const std::vector<double> covered = offsets_before_corner(1.0);
  for (std::size_t i = 0; i < open.size(); ++i) EXPECT_GT(covered[i], open[i] + 2.0) << i;
}

TEST(Rivals, ABackMarkerSeesABlueFlagAndLetsTheLeaderBy) {
  Simulation level(close_pair(shipped_track("monaco"), 0.01, 1));
  World world = level.world();
  world.cars[1].progress_m += world.track().length_m();
  world.cars[1].on_track_progress_m = world.cars[1].progress_m;
  Simulation simulation(world);
  const World& now = simulation.world();
  run_until(
      simulation, [](const World& it) { return it.cars[0].battle.blue_flag; }, 10.0);
  EXPECT_TRUE(now.cars[0].battle.blue_flag);
  EXPECT_FALSE(now.cars[1].battle.blue_flag);
  EXPECT_TRUE(events_of(run_for(simulation, 35.0), Event::Kind::touched).empty());
  EXPECT_GT(now.track().ahead_m(now.cars[0].place.s_m, now.cars[1].place.s_m), 10.0);
  EXPECT_FALSE(now.cars[0].battle.blue_flag);
}

// Of a race with nobody else in it, less the lap from the grid. The quickest comes first.
std::vector<double> lap_times_s(const TrackPtr& track, Character character, int difficulty, int laps) {
  sim::Setup setup = Solo{.track = track, .start = Start::flying, .laps = laps + 1, .difficulty = difficulty};
  setup.kind = RunKind::race;
  setup.entrants[0].driver = Driver::ai;
  setup.entrants[0].character = character;
  Simulation simulation(setup);
  while (!is_over(simulation.world())) simulation.tick(std::nullopt);
  std::vector<double> times_s;
  for (const Lap& lap : simulation.world().cars[0].timing.laps)
    times_s.push_back(static_cast<double>(lap.time_ms) / 1000.0);
  times_s.erase(times_s.begin());
  std::sort(times_s.begin(), times_s.end());
  return times_s;
}

TEST(Rivals, KeepASteadyPaceAndSeldomErr) {
  const TrackPtr track = shipped_track("spielberg");
  const auto slow_laps = [](const std::vector<double>& times_s) {
    return std::count_if(times_s.begin(), times_s.end(),
                         [&](double time_s) { return time_s > 1.008 * times_s.front(); });
  };
  EXPECT_EQ(slow_laps(lap_times_s(track, {.mistakes = 0.0}, 100, 20)), 0);
  EXPECT_THAT(slow_laps(lap_times_s(track, {.mistakes = 1.0}, 100, 80)),
              testing::AllOf(testing::Ge(1), testing::Le(10)));
}

TEST(Difficulty, TheOneSuggestedMakesTheQuickestRivalAsQuickAsThatLap) {
  const TrackPtr track = shipped_track("silverstone");
  const double ideal_s = make_plan(*track, shipped_spec("f1")).lap_time_s;
  for (const double share : {1.02, 1.1, 1.2}) {
    const int difficulty = suggest_difficulty(share * ideal_s, ideal_s);
    EXPECT_NEAR(lap_times_s(track, {.pace = 1.0, .mistakes = 0.0}, difficulty, 1).front() / ideal_s, share, 0.012);
  }
  EXPECT_EQ(suggest_difficulty(2.0 * ideal_s, ideal_s), 0);
  EXPECT_EQ(suggest_difficulty(0.99 * ideal_s, ideal_s), 100);
}

}  // namespace
}  // namespace ortholap::test
