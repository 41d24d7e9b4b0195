#include <gmock/gmock.h>

#include <cstdlib>
#include <memory>
#include <optional>
#include <string>

#include "app/menu/sliced_screen.hpp"
#include "app/play/prepare.hpp"
#include "app/results/ceremony.hpp"
#include "app/season/season_flow.hpp"
#include "io/error.hpp"
#include "io/folders.hpp"
#include "laps/replay/replay_file.hpp"
#include "laps/replay/verify.hpp"
#include "season/seasons.hpp"
#include "support/sandbox.hpp"

namespace ortholap::app {
namespace {

using testing::HasSubstr;

// One start of the game, with the season's own screens and no window. The autopilot drives.
class Sitting final : public Launcher {
 public:
  Sitting() {
    catalogue.courses = {course::open_course({}, (test::source_dir() / "tests/fixtures/course-v1.json").string())};
    go_home();
    flow.home_row().activate();
    press({"Return"});  // Continue the season
  }

  Request draft() const override { return {.autopilot = true}; }
  void start(const Request& /*request*/) override { FAIL() << "a season starts its own drives"; }
  void go_home() override {
    screens.replace_all(make_rows_page(screens, "Home", "", [] { return std::vector<Row>(); }));
  }

  // Each waits for the screens that only work, which have no title.
  void press(std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
      screens.take({.kind = Input::Kind::change, .name = std::string("key:") + key, .level = 1.0, .pressed = true});
      settle();
    }
  }
  void settle() {
    while (title().empty()) {
      jobs::Executor::current().run_ready(1.0);
      screens.update(0.0);
    }
  }
  std::string title() const { return screens.top().spoken().title; }
  void drive_for(double seconds) const {
    shown.drive->advance(seconds, [this](const sim::World& world, auto events) {
      for (const auto& add_on : add_ons) add_on->observe(world, events);
    });
  }

  course::Catalogue catalogue;
  std::vector<course::Calendar> calendars;
  Progress progress;
  Settings settings{.assists = sim::Assists::off};
  Options options;
  GroundSources sources{options, settings};
  ShownDrive shown;
  DriveAddOns add_ons;
  DriveExits exits;
  SeasonFlow flow{{screens,
                   settings,
                   sources,
                   *this,
                   [this] {
                     return CourseChoice{catalogue, calendars, progress, settings};
                   },
                   [this](const Request& request, const std::shared_ptr<Drive>& drive) { show(request, drive); },
                   {}}};
  ScreenStack screens;  // last, since its screens refer to the rest

 private:
  void show(const Request& request, const std::shared_ptr<Drive>& drive) {
    shown = {drive, nullptr, request};
    add_ons.clear();
    flow.add_add_ons(add_ons, shown);
    flow.take_over(exits, shown, [] { return std::vector<Row>(); });
    go_home();
  }
};

class Playing : public testing::Test {
 protected:
  Playing() { setenv("XDG_DATA_HOME", sandbox.dir().c_str(), 1); }  // NOLINT(concurrency-mt-unsafe)
  ~Playing() override { unsetenv("XDG_DATA_HOME"); }                // NOLINT(concurrency-mt-unsafe)

  static std::filesystem::path file() { return io::data_dir() / "season.json"; }
  static season::Season stored() { return season::Store(file()).season().value(); }
  static void begin(season::Qualifying qualifying, int players) {
    season::Season season = test::make_season(2, 3, players);
    season.rules = {.qualifying = qualifying, .weather = sim::Weather::changing, .tyre_wear = true};
    season::Store(file()).keep(season);
  }
  // Quits after twelve seconds of the race, and returns the hash of its world.
  static std::uint64_t quit_in_the_race() {
    Sitting first;
    first.press({"Return"});
    first.drive_for(12.0);
    first.flow.save_race();
    return sim::state_hash(first.shown.drive->world());
  }

  jobs::Executor executor{jobs::Mode::in_line};
  test::Sandbox sandbox;
};

TEST_F(Playing, TwoQualifyRaceAndReachTheTitle) {
  begin(season::Qualifying::one_shot, 2);
  Sitting game;
  game.press({"Return"});
  game.drive_for(60.0);
  game.add_ons.back()->update(3.0);
  game.press({"Return"});
  const sim::World& race = game.shown.drive->world();
  EXPECT_LT(std::max(race.entrant(0).grid_slot, race.entrant(1).grid_slot), 2);
  EXPECT_EQ(race.setup.laps, 3);
  EXPECT_GT(race.setup.wear, 1.0);
  game.screens.open(game.exits.results());
  game.settle();
  EXPECT_THAT(game.title(), testing::StartsWith("Player"));
  EXPECT_EQ(race_ceremony(race, "", season::Part::race).fortune, Fortune::won);
  executor.run_ready(60.0);
  EXPECT_EQ(season::next_session(stored()), (season::Session{1, season::Part::qualifying}));

  game.press({"Return", "Return", "Down", "Down", "Return", "Down", "Return", "Return"});  // skip qualifying, and race
  EXPECT_EQ(game.shown.drive->world().entrant(0).grid_slot, 3);
  game.screens.open(game.exits.pause());
  game.press({"Down", "Down", "Down", "Return", "Down", "Return"});  // retire
  EXPECT_THAT(game.screens.top().spoken().row, HasSubstr("Player 2 retired on lap 1"));
  game.press({"Return", "Return"});
  EXPECT_THAT(game.title(), HasSubstr("is champion"));
  executor.run_ready(60.0);
  EXPECT_FALSE(stored().rounds[1].race.back().time_ms);
}

TEST_F(Playing, ARaceGoesOnFromTheSameBitsAfterQuittingAndStillVerifies) {
  begin(season::Qualifying::none, 2);
  const std::uint64_t left_at = quit_in_the_race();
  Sitting second;
  second.press({"Return"});
  EXPECT_EQ(sim::state_hash(second.shown.drive->world()), left_at);
  second.screens.open(second.exits.results());
  second.settle();
  EXPECT_EQ(laps::verify(second.shown.drive->replay()).reason, "");
  executor.run_ready(60.0);
  EXPECT_FALSE(season::Store(file()).has_race());
}

TEST_F(Playing, ARaceGoesOnWithTheTyresThatWereChosenForIt) {
  begin(season::Qualifying::none, 1);
  std::uint64_t left_at = 0;
  {
    Sitting first;
    first.press({"Down", "Down", "Right", "Right", "Right", "Home", "Return"});
    ASSERT_EQ(first.shown.drive->world().entrant(0).tyres, sim::Compound::hard);
    first.drive_for(12.0);
    first.flow.save_race();
    left_at = sim::state_hash(first.shown.drive->world());
  }
  Sitting second;
  second.press({"Return"});
  EXPECT_EQ(sim::state_hash(second.shown.drive->world()), left_at);
}

TEST_F(Playing, EachLapSavesTheRaceWithNoPause) {
  begin(season::Qualifying::none, 1);
  Sitting game;
  game.press({"Return"});
  while (game.shown.drive->world().cars[0].timing.laps.empty()) game.drive_for(1.0);
  executor.run_ready(60.0);
  const std::shared_ptr<const laps::Replay> on_disk = season::Store(file()).read_race();
  ASSERT_TRUE(on_disk);
  EXPECT_GE(on_disk->ticks(), game.shown.drive->world().tick - sim::kTicksPerSecond);
}

TEST_F(Playing, OneOfTwoWhoPractiseGoesOnToACornerAlone) {
  begin(season::Qualifying::none, 2);
  Sitting game;
  game.press({"Down", "Return"});
  ASSERT_TRUE(game.shown.drive->second_followed());
  Request alone = game.shown.request;
  alone.players = 1;
  alone.practice = "1";
  const Drive corner(prepare_restart(game.shown.drive->prepared(), alone), game.shown.drive.get());
  EXPECT_EQ(corner.world().cars.size(), 1U);
  EXPECT_FALSE(corner.second_followed());
}

TEST_F(Playing, ACornerFromARaceIsPractisedWithNoWear) {
  begin(season::Qualifying::none, 1);
  Sitting game;
  game.press({"Return"});
  Request alone = game.shown.request;
  alone.rivals = 0;
  alone.practice = "1";
  EXPECT_EQ(prepare_restart(game.shown.drive->prepared(), alone).setup.wear, 0.0);
}

TEST_F(Playing, SlicedWorkThatFailsClosesAndSaysWhy) {
  begin(season::Qualifying::none, 1);
  Sitting game;
  game.screens.open(make_sliced_screen(game.screens, {.step = []() -> bool { throw io::WorkError("no room"); },
                                                      .then = [] { FAIL() << "the work was not done"; }}));
  game.settle();
  EXPECT_EQ(game.screens.notice(), "no room");
}

TEST_F(Playing, ARaceThatNoLongerGivesTheSameBitsStartsAgainAndSaysSo) {
  begin(season::Qualifying::none, 1);
  quit_in_the_race();
  laps::Replay race = laps::load_replay(io::data_dir() / "season.race");
  ++race.final_hash;
  laps::save_replay(race, io::data_dir() / "season.race");
  Sitting second;
  second.press({"Return"});
  EXPECT_EQ(second.shown.drive->world().tick, 0);
  EXPECT_THAT(second.screens.notice(), HasSubstr("starts again"));
}

TEST(Ceremony, OnlyAWinIsGoldenAndLastIsNeverThePodium) {
  const auto after = [](int rivals, const std::vector<int>& order) {
    season::Season season = test::make_season(1, rivals);
    season.rounds[0].race = test::led_by(season, order);
    return season_ceremony(season);
  };
  EXPECT_EQ(after(19, {0}).headline, "You are the champion!");
  EXPECT_EQ(after(19, {0}).fortune, Fortune::won);
  EXPECT_EQ(after(19, {1, 2, 0}).fortune, Fortune::on_podium);
  EXPECT_EQ(after(2, {1, 2, 0}).fortune, Fortune::beaten);
  EXPECT_THAT(after(19, {1, 2, 3, 0}).detail, HasSubstr("You came 4th with 12 points."));
}

}  // namespace
}  // namespace ortholap::app
