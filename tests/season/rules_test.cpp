#include <gmock/gmock.h>

#include <array>
#include <map>
#include <set>
#include <string>

#include "io/files.hpp"
#include "season/points.hpp"
#include "season/qualifying.hpp"
#include "season/race_story.hpp"
#include "season/schedules.hpp"
#include "season/seasons.hpp"
#include "support/sandbox.hpp"
#include "support/shapes.hpp"

namespace ortholap::season {
namespace {

using test::led_by;
using test::make_season;
using testing::ElementsAre;

Season without_qualifying(int rounds) {
  Season season = make_season(rounds);
  season.rules.qualifying = Qualifying::none;
  return season;
}

TEST(Field, NoTwoShareANumberOrATagAndNoTeamHasThreeCars) {
  const People people{{{"Ana Vesper", 8, 1, 2, "Vantora"}, {"Zoë Vester", 8, 1, 2, "Vantora"}}};  // as a rival's are
  const Field field = make_field(shipped_teams(), people, 19, 3);
  std::set<int> numbers;
  std::set<std::string> tags;
  std::map<std::string, int> cars_of;
  for (const sim::Entrant& entrant : field) {
    numbers.insert(entrant.identity.number);
    tags.insert(entrant.identity.tag);
    EXPECT_LE(++cars_of[entrant.identity.team], 2);
  }
  EXPECT_EQ(field.size(), 20U);
  EXPECT_EQ(numbers.size(), 20U);
  EXPECT_EQ(tags.size(), 20U);
  EXPECT_EQ(field[0].identity.number, 8);
}

TEST(Field, APlayersTagHasThreeLettersOfTheirName) {
  const std::map<std::string, std::string> tags{
      {"Zoë Ångström", "ANG"}, {"Quinn X", "QUI"}, {"Wu Li", "WUL"}, {"김 민수", "김민수"}, {"Jo", "JO"}};
  for (const auto& [name, tag] : tags) {
    const std::array player{Person{.name = name}};
    EXPECT_EQ(make_field(shipped_teams(), player, 0, 1).front().identity.tag, tag);
  }
}

TEST(Teams, Version1OpensWhole) {
  const Teams teams =
      parse_teams(io::read_file(test::source_dir() / "tests/fixtures/teams-v1.json", io::kMebibyte), "f");
  EXPECT_EQ(teams.named_or_usual("").name, "Nordvane");
  EXPECT_EQ(teams.all.at(9).drivers.at(1).identity.tag, "ULV");
  EXPECT_EQ(teams.all[9].drivers[1].character, (sim::Character{0.0, 0.55, 0.2, 0.9}));
}

TEST(Field, ThePlayersStartWhereTheyChoseOrLast) {
  Field field = make_season(1, 8, 2).field;
  EXPECT_EQ(field[0].grid_slot, 8);
  draw_grid(field, 1, 3);
  EXPECT_EQ(field[0].grid_slot, 3);
  EXPECT_EQ(field[1].grid_slot, 4);
  draw_grid(field, 1, 15);
  EXPECT_EQ(field[1].grid_slot, 9);
}

TEST(Points, ARaceGivesOut101AndASprint36) {
  std::vector<int> race;
  std::vector<int> sprint;
  for (int position = 1; position <= 11; ++position) {
    race.push_back(points_for(Part::race, position));
    sprint.push_back(points_for(Part::sprint, position));
  }
  EXPECT_THAT(race, ElementsAre(25, 18, 15, 12, 10, 8, 6, 4, 2, 1, 0));
  EXPECT_THAT(sprint, ElementsAre(8, 7, 6, 5, 4, 3, 2, 1, 0, 0, 0));
  EXPECT_EQ(points_for(Part::qualifying, 1), 0);
}

TEST(Points, ATieGoesToTheWinnerOfARaceAndARetirementScoresNothing) {
  Season season = without_qualifying(2);
  Order second = led_by(season, {6, 7, 8, 9, 3, 5});
  second[5].time_ms.reset();
  record(season, led_by(season, {5, 4, 3, 10, 11, 12, 13, 14, 15, 16}));  // 25 for driver 5, and 15 for driver 3
  record(season, second);                                                 // and 10 more for driver 3
  const std::vector<Score> table = drivers_table(season);
  std::vector<int> on_25;
  for (const Score& score : table) {
    if (score.points == 25) on_25.push_back(score.driver);
  }
  EXPECT_THAT(on_25, ElementsAre(6, 5, 3));  // each of the first two has a win, and only driver 6 another finish
  EXPECT_EQ(table[1].last_round_points, 0);
  EXPECT_EQ(table[2].last_round_points, 10);
}

TEST(Points, ATeamHasThoseOfBothItsDrivers) {
  Season season = without_qualifying(1);
  int mate = 1;
  while (season.field[mate].identity.team != season.field[0].identity.team) ++mate;
  record(season, led_by(season, {1, 0, mate}));
  const std::vector<Score> table = teams_table(season);
  ASSERT_EQ(table.size(), 10U);
  const auto own = std::find_if(table.begin(), table.end(), [](const Score& score) { return score.driver == 0; });
  EXPECT_EQ(own->points, 18 + 15);
}

TEST(Points, TheTitleIsWonOnceNobodyCanCatchUp) {
  Season season = without_qualifying(4);
  record(season, led_by(season, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}));
  record(season, led_by(season, {0, 10, 11, 12, 13, 14, 15, 16, 17, 18}));
  EXPECT_FALSE(champion(season));  // 32 ahead, with 50 to race for
  season.rounds[3].cancelled = true;
  EXPECT_EQ(champion(season), 0);
  season.rounds[2].has_sprint = true;
  EXPECT_FALSE(champion(season));  // 33
}

TEST(Sessions, QualifyingSetsTheGridOfTheSprintAndTheRace) {
  Season season = make_season(3);
  season.rounds[0].has_sprint = season.rounds[1].cancelled = true;
  std::vector<Session> driven;
  std::set<std::uint64_t> seeds;
  while (const std::optional<Session> next = next_session(season)) {
    driven.push_back(*next);
    seeds.insert(seed_of(season, *next));
    record(season, led_by(season, {next->part == Part::qualifying ? 9 : 2, 0}));
    EXPECT_EQ(grid_of(season, next->round)[9].grid_slot, 0);
    EXPECT_EQ(grid_of(season, next->round)[0].grid_slot, 1);
  }
  EXPECT_THAT(driven, ElementsAre(Session{0, Part::qualifying}, Session{0, Part::sprint}, Session{0, Part::race},
                                  Session{2, Part::qualifying}, Session{2, Part::race}));
  EXPECT_EQ(seeds.size(), 5U);
}

TEST(Schedules, TheRealYearsHaveTheirCarsAndTheirSprintsRealLaps) {
  const course::Catalogue catalogue = course::load_catalogue();
  const std::vector<std::string> own{"monaco", "gone", "nordschleife"};
  const std::vector<Schedule> all = schedules(catalogue, course::load_calendars(), own);
  ASSERT_EQ(all.size(), 5U);
  EXPECT_EQ(all[0].rounds.size(), 4U);
  EXPECT_EQ(all[1].car, "f1");
  EXPECT_EQ(all[2].car, "f1-2026");
  for (const Schedule& schedule : all) {
    for (const Round& round : schedule.rounds) EXPECT_NE(course::course_named(catalogue, round.course), nullptr);
  }
  std::vector<int> sprint_laps;
  for (const Round& round : all[1].rounds) {
    if (round.has_sprint) sprint_laps.push_back(laps_of({.distance_percent = 100}, round, Part::sprint));
  }
  EXPECT_THAT(sprint_laps, ElementsAre(19, 19, 15, 19, 24, 19));  // as scheduled in 2025
  ASSERT_EQ(all[4].rounds.size(), 2U);
  EXPECT_EQ(all[4].rounds[0].real_laps, 78);
  EXPECT_EQ(all[4].rounds[1].real_laps, 15);  // of 20.8 km
  EXPECT_EQ(laps_of({.distance_percent = 50}, all[4].rounds[0], Part::race), 39);
  EXPECT_EQ(laps_of({.distance_percent = 1}, all[4].rounds[1], Part::sprint), 1);
}

TEST(Schedules, ABrokenCourseInYourListLeavesEveryCalendarToChoose) {
  course::Catalogue catalogue = course::load_catalogue();
  course::Course broken = course::find_course(catalogue, "monza");
  broken.id = "my_club";
  broken.centreline[10].lat_deg += 0.1;  // one wrong digit
  catalogue.courses.push_back(broken);
  const std::vector<std::string> own{"my_club", "monaco"};
  const std::vector<Schedule> all = schedules(catalogue, course::load_calendars(), own);
  ASSERT_EQ(all.size(), 5U);
  EXPECT_EQ(all.back().rounds.size(), 2U);
}

class QualifyingOnAnOval : public testing::Test {
 protected:
  QualifyingSession rivals_out() const {
    QualifyingSession session(season, setup, player.world().equipment[0].plan);
    while (session.drive_rivals()) continue;
    return session;
  }

  Season season = make_season(1, 4);
  sim::Setup setup{.track = std::make_shared<const track::Track>(test::oval_track(200.0, 40.0)),
                   .entrants = {{.car = season.car}},
                   .start = sim::Start::flying,
                   .difficulty = 30};
  sim::Simulation player{setup};
};

TEST_F(QualifyingOnAnOval, RivalsDriveAtTheirOwnPaceAndAPlayerWithNoTimeIsLast) {
  const Order easy = rivals_out().final_order(player.world());
  EXPECT_EQ(easy.back(), (Placing{0, std::nullopt}));
  EXPECT_EQ(easy[3].driver, 4);  // the field lists the slowest last
  EXPECT_EQ(rivals_out().final_order(player.world()), easy);
  setup.difficulty = 100;
  const double ideal_ms = player.world().plan(0).lap_time_s * 1000.0;
  EXPECT_NEAR(rivals_out().final_order(player.world())[0].time_ms.value() / ideal_ms, 1.02, 0.02);
  EXPECT_GT(easy[0].time_ms.value() / ideal_ms, 1.1);
}

TEST_F(QualifyingOnAnOval, OneShotCountsTheFirstLapAloneAndNotAVoidOne) {
  const QualifyingSession session = rivals_out();
  while (!session.is_over(player.world())) player.tick(std::nullopt);
  sim::World world = player.world();
  std::vector<sim::Lap>& laps = world.cars[0].timing.laps;
  EXPECT_EQ(session.final_order(world).front(), (Placing{0, laps.at(0).time_ms}));
  laps.push_back({.start_ms = 30'000, .time_ms = 1000});
  laps[0].void_reason = sim::VoidReason::off_track;
  EXPECT_EQ(session.final_order(world).back(), (Placing{0, std::nullopt}));
}

TEST_F(QualifyingOnAnOval, TimedLapsComeInOnTheClockAndOneBegunInTimeIsFinished) {
  season.rules.qualifying = Qualifying::timed;
  const QualifyingSession session = rivals_out();
  ASSERT_EQ(session.flag_ms(), 120'000);
  EXPECT_FALSE(session.live_order(player.world()).front().time_ms);
  EXPECT_TRUE(session.final_order(player.world()).front().time_ms);
  while (!session.is_over(player.world())) player.tick(std::nullopt);
  const sim::Lap last = player.world().cars[0].timing.laps.back();
  EXPECT_LT(last.start_ms, 120'000);
  EXPECT_GE(last.start_ms + last.time_ms, 120'000);
}

TEST_F(QualifyingOnAnOval, TwoPlayersNeedNoRivals) {
  season = make_season(1, 0, 2);
  setup.entrants.push_back({.car = season.car, .grid_slot = 1});
  sim::World world = sim::make_world(setup);
  world.cars[1].timing.laps = {{.time_ms = 20'000}};
  EXPECT_THAT(rivals_out().final_order(world), ElementsAre(Placing{1, 20'000}, Placing{0, std::nullopt}));
}

TEST(RaceStory, TheChartFollowsTheLineAndAPenaltyHasItsLap) {
  sim::World world{.setup = {.entrants = {{.name = "Ana", .grid_slot = 5}, {.name = "Bo"}, {.grid_slot = 1}}},
                   .cars = std::vector<sim::Car>(3)};
  world.cars[0].timing.laps = {{.time_ms = 11'000}, {.start_ms = 11'000, .time_ms = 8000}};
  world.cars[1].timing.laps = {{.time_ms = 10'000}, {.start_ms = 10'000, .time_ms = 10'000}};
  EXPECT_THAT(places_by_lap(world), ElementsAre(ElementsAre(3, 2, 1), ElementsAre(1, 1, 2), ElementsAre(2)));

  world.cars[0].penalties = {{sim::Foul::collision, 5, 1, 12 * sim::kTicksPerSecond}};
  world.cars[1].penalties = {{sim::Foul::jump_start, 10, -1, 1}};
  EXPECT_THAT(rulings(world), ElementsAre(testing::FieldsAre(1, 1, 10, "Jumped the start"),
                                          testing::FieldsAre(0, 2, 5, "Ran into Bo")));
}

}  // namespace
}  // namespace ortholap::season
