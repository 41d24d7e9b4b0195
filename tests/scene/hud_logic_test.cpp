#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "scene/stage.hpp"
#include "sim/upkeep/weather.hpp"
#include "support/shapes.hpp"
#include "support/solo.hpp"
#include "view/hud/grades.hpp"

namespace ortholap::view {
namespace {

using testing::HasSubstr;

sim::Lap lap_of(std::vector<std::int64_t> sectors_ms, sim::VoidReason reason = sim::VoidReason::none) {
  sim::Lap lap{.sectors_ms = std::move(sectors_ms), .void_reason = reason};
  for (const std::int64_t sector_ms : lap.sectors_ms) lap.time_ms += sector_ms;
  return lap;
}

class Instruments : public testing::Test {
 protected:
  std::vector<sim::Lap>& laps(int car = 0) { return stage.world.cars[car].timing.laps; }
  Grade sector_grade(std::size_t sector) { return grade_sector(stage.world, 0, laps().back(), sector, stage.info); }
  Grade lap_grade() { return grade_lap(stage.world, 0, laps().back(), stage.info); }

  std::string told() {
    const auto message = banner.message(stage.moment(), stage.info);
    return message ? message->title + ": " + message->detail : "";
  }

  test::Stage stage{{.track = std::make_shared<track::Track>(test::oval_track(600.0, 30.0)), .laps = 3, .rivals = 1}};
  Banner banner;
};

TEST_F(Instruments, SectorsArePurpleGreenOrYellow) {
  laps(1) = {lap_of({30'000, 29'000, 31'000})};
  laps() = {lap_of({30'500, 30'000, 30'000}), lap_of({29'999, 29'001, 30'001})};
  EXPECT_EQ(sector_grade(0), Grade::overall_best);
  EXPECT_EQ(sector_grade(1), Grade::personal_best);
  EXPECT_EQ(sector_grade(2), Grade::slower);
  EXPECT_EQ(lap_grade(), Grade::overall_best);
}

TEST_F(Instruments, TheForecastCountsDownToRainWithinTheRace) {
  EXPECT_EQ(forecast_text(stage.world, 0), "");
  sim::Setup& setup = stage.world.setup;
  setup.weather = sim::Weather::changing;
  setup.laps = 30;
  while (sim::sky_at(setup, 0.0).rain > 0.0 || sim::next_change(setup, 0.0)->rain < sim::kHeavyRain) ++setup.seed;
  EXPECT_THAT(forecast_text(stage.world, 0), testing::MatchesRegex("Heavy rain in [0-9]+ laps"));
  stage.world.tick = std::llround((sim::next_change(setup, 0.0)->at_s - 12.0) * sim::kTicksPerSecond);
  EXPECT_EQ(forecast_text(stage.world, 0), "Heavy rain in 15 s");
  stage.world.cars[0].progress_m = 29.9 * stage.world.track().length_m();
  EXPECT_EQ(forecast_text(stage.world, 0), "Dry to the flag");
}

TEST_F(Instruments, PurpleMustBeatTheStoredRecordToo) {
  laps() = {lap_of({30'000, 30'000, 30'000})};
  stage.info.record_sectors_ms = {29'000, 31'000};
  stage.info.record_ms = 89'999;
  EXPECT_EQ(sector_grade(0), Grade::personal_best);
  EXPECT_EQ(sector_grade(1), Grade::overall_best);
  EXPECT_EQ(lap_grade(), Grade::personal_best);
}

TEST_F(Instruments, VoidLapsNeitherEarnNorDenyAColour) {
  laps() = {lap_of({1'000, 1'000, 1'000}, sim::VoidReason::off_track)};
  EXPECT_EQ(sector_grade(0), Grade::voided);
  EXPECT_EQ(stage.world.cars[0].timing.best_valid_lap(), nullptr);
  laps().push_back(lap_of({30'000, 30'000, 30'000}));
  EXPECT_EQ(sector_grade(0), Grade::overall_best);
  EXPECT_EQ(stage.world.cars[0].timing.best_valid_lap()->time_ms, 90'000);
}

TEST_F(Instruments, AShortLapFromTheGridSetsNoStandard) {
  laps() = {lap_of({25'000, 29'000, 30'000})};
  laps()[0].from_rest = true;
  EXPECT_EQ(lap_grade(), Grade::personal_best);
  laps().push_back(lap_of({30'000, 30'000, 30'000}));
  EXPECT_EQ(sector_grade(0), Grade::overall_best);
  EXPECT_EQ(sector_grade(1), Grade::slower);
  EXPECT_EQ(stage.world.cars[0].timing.best_valid_lap()->time_ms, 90'000);
}

TEST_F(Instruments, TheNextCornerComesNearerAndMoreUrgent) {
  const auto at = [&](double s_m, double speed_mps) {
    return next_corner(stage.world.context(test::kHuman), s_m, speed_mps).value();
  };
  // The oval's first straight ends at 300 m, in a hairpin to the left.
  EXPECT_EQ(at(0.0, 85.0).corner.number, "1");
  EXPECT_TRUE(at(0.0, 85.0).corner.turns_left);
  EXPECT_NEAR(at(0.0, 85.0).distance_m, 300.0, 15.0);
  EXPECT_NEAR(at(-100.0 + stage.world.track().length_m(), 85.0).distance_m, 400.0, 15.0);
  for (const double s_m : {310.0, 350.0, 390.0}) {  // the hairpin ends at 394 m
    EXPECT_EQ(at(s_m, 20.0).corner.number, "1") << s_m;
    EXPECT_EQ(at(s_m, 20.0).distance_m, 0.0) << s_m;
  }
  EXPECT_EQ(at(410.0, 85.0).corner.number, "2");
  EXPECT_EQ(at(260.0, 15.0).urgency, Urgency::none);

  std::vector<Urgency> approach;
  for (int s_m = 0; s_m < 290; s_m += 10) {
    if (const Urgency urgency = at(s_m, 85.0).urgency; approach.empty() || approach.back() != urgency)
      approach.push_back(urgency);
  }
  EXPECT_THAT(approach, testing::ElementsAre(Urgency::none, Urgency::soon, Urgency::now));
}

TEST_F(Instruments, AVoidLapIsExplainedAtOnceAndOnlyToItsDriver) {
  const auto void_lap = [&](int car, sim::VoidReason reason) {
    banner.observe(stage.world, std::array{sim::Event{sim::Event::Kind::lap_voided, car, static_cast<int>(reason)}});
  };
  void_lap(1, sim::VoidReason::crashed);
  EXPECT_EQ(told(), "");
  void_lap(0, sim::VoidReason::off_track);
  EXPECT_EQ(told(), "LAP VOID: Four wheels off the track");
  void_lap(0, sim::VoidReason::missed_line);
  EXPECT_EQ(told(), "LAP VOID: You missed a timing line");
  stage.world.tick += 5 * sim::kTicksPerSecond;
  EXPECT_EQ(told(), "");
}

TEST_F(Instruments, WrongWayNamesTheKeyThatMendsIt) {
  stage.info.recover_key = "R";
  stage.world.cars[0].wrong_way = true;
  EXPECT_EQ(told(), "WRONG WAY: R: back to the track");
}

TEST_F(Instruments, LapsAreAnnouncedUpToTheFlag) {
  stage.info.target_name = "Pole";
  stage.info.target_ms = 86'983;
  laps() = {lap_of({30'000, 30'000, 30'000})};
  stage.world.tick = 91 * sim::kTicksPerSecond;
  EXPECT_THAT(told(), testing::AllOf(HasSubstr("FASTEST LAP: 1:30.000"), HasSubstr("+3.017 to Pole")));
  EXPECT_EQ(lap_count_text(stage.world, 0), "LAP 2/3");
  laps().push_back(laps().back());
  EXPECT_THAT(told(), HasSubstr("FINAL LAP"));
  laps().push_back(laps().back());
  stage.world.cars[0].finish_ms = 270'000;
  banner.observe(stage.world, std::array{sim::Event{sim::Event::Kind::finished, 0, 2}});
  EXPECT_EQ(told(), "FINISHED P2: 4:30.000");
  EXPECT_EQ(lap_count_text(stage.world, 0), "LAP 3/3");
}

TEST_F(Instruments, PenaltiesAreToldInPlainWords) {
  stage.world.cars[1].penalties.push_back({sim::Foul::collision, 10, 0, stage.world.tick});
  EXPECT_EQ(told(), "RIVAL PENALISED: Car 1 caused a collision with you: +10 s");
  stage.world.cars[0].penalties.push_back({sim::Foul::jump_start, 5, -1, stage.world.tick});
  EXPECT_EQ(told(), "5 SECOND PENALTY: You jumped the start");
  stage.world.tick += 6 * sim::kTicksPerSecond;
  EXPECT_EQ(told(), "");
  stage.world.cars[0].battle.blue_flag = true;
  EXPECT_THAT(told(), HasSubstr("BLUE FLAG"));
}

TEST_F(Instruments, TheFirstCarHomeIsNoWinnerWhileItsPenaltyMayCostThePlace) {
  sim::World& world = stage.world;
  world.tick = world.start_tick + 100 * sim::kTicksPerSecond;
  world.cars[0].penalties.push_back({.seconds = 5});
  world.cars[0].finish_ms = 105'000;
  banner.observe(world, std::array{sim::Event{sim::Event::Kind::finished, 0, 1, 105'000}});
  EXPECT_EQ(told(), "FINISHED: 1:45.000, with 5 s of penalties");
  world.cars[1].finish_ms = 102'000;
  banner.observe(world, std::array{sim::Event{sim::Event::Kind::finished, 1, 1, 102'000}});
  EXPECT_THAT(told(), HasSubstr("FINISHED P2"));
}

TEST(Tower, GapsReadAsOnABroadcast) {
  EXPECT_EQ(gap_text({.position = 1}), "LEADER");
  EXPECT_EQ(gap_text({.position = 2, .gap_s = 1.26}), "+1.3");
  EXPECT_EQ(gap_text({.position = 9, .gap_s = 190.0, .laps_down = 2}), "+2 LAPS");
  EXPECT_EQ(gap_text({.position = 9, .retired = true}), "OUT");
}

TEST(Tower, TheCompassGoesClockwiseFromTrueNorth) {
  EXPECT_EQ(compass_text({0.6, 0.8}, {0.0, 1.0}), "037° NE");
  EXPECT_EQ(compass_text({-0.001, 1.0}, {0.0, 1.0}), "000° N");
  EXPECT_EQ(compass_text({0.0, 1.0}, {1.0, 0.0}), "270° W");
}

TEST(LiveGap, WithNoGhostEndsAtTheLapsGapToTheTarget) {
  test::Stage stage({.track = std::make_shared<track::Track>(test::oval_track()), .start = sim::Start::flying});
  stage.info = {.target_name = "Pole", .target_ms = 20'000};
  EXPECT_FALSE(live_gap(stage.moment(), stage.info).value().seconds);
  double last_gap_s = 0.0;
  while (stage.world.cars[0].timing.laps.empty()) {
    last_gap_s = live_gap(stage.moment(), stage.info).value().seconds.value_or(0.0);
    stage.run(0.05);
  }
  EXPECT_NEAR(last_gap_s, stage.world.cars[0].timing.laps[0].time_ms / 1000.0 - 20.0, 0.05);
  EXPECT_NEAR(live_gap(stage.moment(), stage.info).value().seconds.value(), 0.0, 0.05);
  stage.info.gap_s = 1.5;
  EXPECT_EQ(live_gap(stage.moment(), stage.info).value().seconds, 1.5);
}

TEST(Dashboard, SpeedIsInKmhOrMph) {
  EXPECT_EQ(shown_speed(44.704, false), 161);
  EXPECT_EQ(shown_speed(44.704, true), 100);
}

}  // namespace
}  // namespace ortholap::view
