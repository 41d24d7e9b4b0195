#include "app/launch/game.hpp"

#include <SDL.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "app/play/prepare.hpp"
#include "app/play/saved_replays.hpp"
#include "app/request/sharing.hpp"
#include "app/settings/key_labels.hpp"
#include "app/transfer/export_file.hpp"
#include "io/files.hpp"
#include "io/folders.hpp"
#include "season/season_file.hpp"
#include "season/seasons.hpp"
#include "support/sandbox.hpp"

namespace ortholap::app {
namespace {

// The whole game, in a window that shows nothing, for what only its parts together can get wrong.
class WholeGame : public testing::Test {
 protected:
  WholeGame() {
    sandbox.environment["SDL_VIDEODRIVER"] = sandbox.environment["SDL_AUDIODRIVER"] = "dummy";
    for (const auto& [name, value] : sandbox.environment) {
      before_[name] = io::environment_variable(name.c_str());
      setenv(name.c_str(), value.c_str(), 1);  // NOLINT(concurrency-mt-unsafe)
    }
    io::write_atomically(io::data_dir() / "courses/oval.json", io::read_file(oval_file(), io::kMebibyte));
    store.emplace(io::settings_file());
    store->values() = {.course = "oval", .rivals = 1, .controls_seen = true, .tiles = "paint"};
  }
  ~WholeGame() override {
    game.reset();
    store.reset();
    for (const auto& [name, value] : before_)
      value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());  // NOLINT(concurrency-mt-unsafe)
  }

  static std::string oval_file() { return (test::source_dir() / "tests/fixtures/course-v1.json").string(); }

  void open() {
    game.emplace(options, *store, frames);
    settle();
  }
  // Waits for the screens that only work, which have no title.
  void settle() {
    do game->frame();
    while (game->top_screen().spoken().title.empty());
  }
  void send(SDL_Event event) {
    SDL_PushEvent(&event);
    settle();
  }
  void press(SDL_Scancode key) {
    send({.key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = {.scancode = key}}});
  }
  std::string row() const { return game->top_screen().spoken().row; }
  void go_to(const std::string& label, SDL_Scancode way = SDL_SCANCODE_DOWN) {
    for (int step = 0; step < 20 && !row().starts_with(label); ++step) press(way);
    ASSERT_THAT(row(), testing::StartsWith(label));
  }
  void choose(const std::string& label, SDL_Scancode way = SDL_SCANCODE_DOWN) {
    go_to(label, way);
    press(SDL_SCANCODE_RETURN);
  }
  void drop(const std::string& file) { send({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(file.c_str())}}); }
  app::Run& run() const { return *game->top_screen().shown_run()->run; }
  std::string copied_link() {
    SDL_SetClipboardText("");
    press(SDL_SCANCODE_U);
    return std::unique_ptr<char, decltype(&SDL_free)>(SDL_GetClipboardText(), SDL_free).get();
  }

  jobs::Executor executor{jobs::Mode::in_line};
  test::Sandbox sandbox;
  Options options{.size = draw::Size{160, 120}, .renderer = render::Renderer::cpu, .hud = false};
  FrameStats frames;
  std::optional<SettingsStore> store;
  std::optional<Game> game;

 private:
  std::map<std::string, std::optional<std::string>> before_;
};

TEST_F(WholeGame, ANewcomerIsDrivingAfterTwoKeys) {
  std::filesystem::remove(io::data_dir() / "courses/oval.json");
  store->values() = {};
  options.offline = true;
  open();
  press(SDL_SCANCODE_RETURN);
  press(SDL_SCANCODE_UP);
  ASSERT_EQ(game->top_screen().spoken().title, "Driving");
  run().advance(1.0, [](auto&&...) {});
  EXPECT_GT(run().world().cars.front().body.speed_mps(), 10.0);
}

TEST_F(WholeGame, TimeGoesOnOnceTheRewindKeyIsLetGo) {
  open();
  choose("Time trial");
  run().advance(3.0, [](auto&&...) {});
  press(SDL_SCANCODE_SPACE);
  send({.key = {.type = SDL_KEYUP, .keysym = {.scancode = SDL_SCANCODE_SPACE}}});
  const std::int64_t let_go_at = run().world().tick;
  for (int frame = 0; frame < 20 && run().world().tick == let_go_at; ++frame) {
    SDL_Delay(10);
    game->frame();
  }
  EXPECT_GT(run().world().tick, let_go_at);
}

TEST_F(WholeGame, TheLadderIsDrivenInTheDryWhateverTheTimeTrialsWeather) {
  store->values().trial_weather = sim::Weather::wet;
  open();
  choose("Learn", SDL_SCANCODE_UP);
  choose("Ladder");
  press(SDL_SCANCODE_DOWN);
  press(SDL_SCANCODE_RETURN);
  ASSERT_EQ(run().venue().id, "oval");
  EXPECT_EQ(run().world().setup.weather, sim::Weather::dry);
}

TEST_F(WholeGame, AWetReplayIsRacedInTheWet) {
  Drive wet(prepare_drive({.course = course::open_course({}, oval_file()),
                           .start = sim::Start::flying,
                           .laps = 1,
                           .weather = sim::Weather::wet,
                           .autopilot = true}));
  wet.advance(120.0, [](auto&&...) {});
  const Options named{.course = keep_replay(wet.replay()).string()};
  EXPECT_EQ(command_line_request(named, {}, course::load_catalogue()).weather, sim::Weather::wet);
  open();
  choose("Library", SDL_SCANCODE_UP);
  choose("Replays");
  choose("Open to", SDL_SCANCODE_UP);
  press(SDL_SCANCODE_DOWN);
  press(SDL_SCANCODE_RETURN);
  EXPECT_TRUE(run().ghost());
  EXPECT_EQ(run().world().setup.weather, sim::Weather::wet);
}

TEST_F(WholeGame, ALinkCarriesTheWearOfARaceFromTheMenu) {
  store->values().tyre_wear = true;
  store->values().course = "doken";
  open();
  choose("Race");
  choose("Start the race");
  ASSERT_GT(run().world().setup.wear, 1.0);
  EXPECT_EQ(linked_request(copied_link(), {}, course::load_catalogue()).wear, run().world().setup.wear);
}

TEST_F(WholeGame, KeysThatSdlDoesNotNameAreToldApart) {
  store->values().bindings.set(Action::pause, {key_at(SDL_SCANCODE_NONUSBACKSLASH)});
  options.course = "oval";
  open();
  press(SDL_SCANCODE_INTERNATIONAL1);
  EXPECT_EQ(game->top_screen().spoken().title, "Driving");
  press(SDL_SCANCODE_NONUSBACKSLASH);
  EXPECT_EQ(game->top_screen().spoken().title, "Paused");
  EXPECT_NE(key_label(key_at(SDL_SCANCODE_NONUSBACKSLASH)), "");
}

TEST_F(WholeGame, NoLinkNamesACourseThatIsNotListed) {
  std::filesystem::remove(io::data_dir() / "courses/oval.json");
  options.course = oval_file();
  open();
  EXPECT_EQ(copied_link(), "");
}

TEST_F(WholeGame, ARaceIsSavedWhenAnyScreenOpensAndAnImportedSeasonShowsAtOnce) {
  season::Season ours = test::make_season(2, 1);
  ours.rules.qualifying = season::Qualifying::none;
  season::Store(io::data_dir() / "season.json").keep(ours);
  ExportWriter theirs;
  theirs.add({"data/season.json", season::season_text(test::make_season(5, 1))});
  open();
  choose("Weekend and season");
  choose("Continue");
  choose("Start the race");
  run().advance(10.0, [](auto&&...) {});
  drop(sandbox.write("theirs.ortholap", std::move(theirs).finish()));
  executor.run_ready(10.0);
  EXPECT_TRUE(std::filesystem::exists(io::data_dir() / "season.race"));
  choose("Import all");
  go_to("Weekend and season: Round 1 of 5");
}

}  // namespace
}  // namespace ortholap::app
