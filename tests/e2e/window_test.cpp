#include <chrono>
#include <cmath>
#include <csignal>
#include <fstream>
#include <functional>
#include <numbers>
#include <thread>

#include "e2e/game.hpp"
#include "map_writer/map_writer.hpp"
#include "tile_server/tile_server.hpp"

namespace ortholap::test {
namespace {

// A real window under Xvfb, with real key presses.
class Window : public Game {
 protected:
  void SetUp() override {
    ASSERT_TRUE(eventually([&] { return sandbox.read(".process-1.out").ends_with('\n'); })) << "Xvfb did not start";
    sandbox.environment["DISPLAY"] = ":" + words(sandbox.read(".process-1.out"))[0];
  }
  void TearDown() override {
    screen.signal(SIGTERM);
    screen.wait();
  }

  static bool eventually(const std::function<bool()>& holds) {
    for (int tries = 0; tries < 1200; ++tries) {
      if (holds()) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return false;
  }

  void keys(const std::string& commands) { ASSERT_EQ(run("timeout 60 xdotool " + commands).status, 0); }
  void focus() { keys("search --sync --onlyvisible --name Ortholap windowfocus --sync"); }

  // The game saves a setting as soon as it changes, which shows that it has taken the keys so far.
  bool saved(const std::string& key, const Json& value) {
    return eventually([&] {
      const std::string file = "config/ortholap/settings.json";
      return std::filesystem::exists(sandbox / file) && Json::parse(sandbox.read(file))[key] == value;
    });
  }

  // Waits for a file in that folder of the user's data, of which that holds.
  bool stored(const std::string& folder, const std::function<bool(Json)>& holds) {
    return eventually([&] {
      std::error_code none_yet;
      for (const auto& entry : std::filesystem::directory_iterator(sandbox / "data/ortholap" / folder, none_yet)) {
        const Json json = Json::parse(std::ifstream(entry.path()), nullptr, false);
        if (entry.path().extension() == ".json" && json.is_object() && holds(json)) return true;
      }
      return false;
    });
  }

  Process open(const std::string& arguments) {
    return sandbox.start(words("ortholap --tiles paint --size 480x360 --report r.json " + arguments));
  }
  void skip_first_run() { sandbox.write("config/ortholap/settings.json", R"({"version": 1, "controls_seen": true})"); }

  Json quit(Process& game) {
    keys("key ctrl+q");
    const Outcome outcome = game.wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return Json::parse(sandbox.read("r.json"));
  }

  Process screen = sandbox.start(words("Xvfb -displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset"));
};

TEST_F(Window, TheArrowKeysDriveAndSteer) {
  Process game = open("--at 35,136 --heading 180");
  focus();
  keys("keydown Up keydown Left");
  ASSERT_TRUE(saved("controls_seen", true));
  keys("sleep 0.7 keyup Left keyup Up");
  const Json car = quit(game)["car"];
  EXPECT_GT(car["odometer_m"], 0.0);
  EXPECT_LT(car["heading_deg"], 180.0);
}

TEST_F(Window, TheMenuChoosesACourseAndStartsARace) {
  Process game = open("");
  focus();
  keys("key Down Down Right Up Return Return v");
  ASSERT_TRUE(saved("view", "north"));
  const Json end = quit(game);
  EXPECT_EQ(end["course"], Json::parse(run("ortholap-course list --json").out)[1]["id"]);
  EXPECT_EQ(end["results"].size(), 9U);
}

TEST_F(Window, TypingFindsACourseAndItsTimeTrialStartsFlying) {
  skip_first_run();
  Process game = open("");
  focus();
  keys("key Down Down Return Right");
  ASSERT_TRUE(saved("course_order", "name"));
  keys("type singapore");
  keys("key Return");
  ASSERT_TRUE(saved("course", "marina_bay"));
  keys("key Home Return v");
  ASSERT_TRUE(saved("view", "north"));
  const Json end = quit(game);
  EXPECT_EQ(end["course"], "marina_bay");
  EXPECT_GT(end["car"]["speed_kmh"], 100.0);
}

TEST_F(Window, TheClockWaitsForTheCountdown) {
  skip_first_run();
  Process game = open("--start grid");
  focus();
  keys("key Return v");
  ASSERT_TRUE(saved("view", "north"));
  const Json end = quit(game);
  EXPECT_EQ(end["course"], "suzuka");
  EXPECT_EQ(end["seconds"], 0.0);
}

TEST_F(Window, TheRestartKeyGivesAFlyingLapEvenWhenPaused) {
  skip_first_run();
  Process game = open("suzuka");
  focus();
  keys("key Escape BackSpace v");
  ASSERT_TRUE(saved("view", "north"));
  EXPECT_GT(quit(game)["car"]["speed_kmh"], 100.0);
}

TEST_F(Window, ASavedReplayIsWatchedWithoutLosingTheDriveAndCanBeRaced) {
  skip_first_run();
  Process game = open("doken --cruise 100 --record drive.olr");
  focus();
  keys("sleep 0.5 key Escape End Up Up Up Up Return");                // save the replay
  keys("key Down Down Down Return Up Up Up Return Return Return v");  // the main menu, Library, Replays, and watch it
  ASSERT_TRUE(saved("view", "north"));
  EXPECT_EQ(quit(game)["course"], "doken");
  EXPECT_EQ(run("ortholap-lap verify drive.olr").status, 0);

  Process again = open("");
  focus();
  keys("key Up Up Up Return Return Up Right Down Return v");
  ASSERT_TRUE(saved("view", "chase"));
  const Json end = quit(again);
  EXPECT_EQ(end["course"], "doken");
  EXPECT_GT(end["car"]["speed_kmh"], 150.0);
}

TEST_F(Window, FreeRoamStartsAtTheTypedPlace) {
  skip_first_run();
  Process game = open("");
  focus();
  keys("key Down Down Down Down Return");
  ASSERT_TRUE(eventually([&] {
    keys("key Delete type 48.5,2.25");  // typing counts once the page has been drawn
    return Json::parse(sandbox.read("config/ortholap/settings.json"))["roam_place"] == "48.5,2.25";
  }));
  keys("key Return v");
  ASSERT_TRUE(saved("view", "north"));
  EXPECT_LT(metres_between(quit(game)["car"], {{"lat", 48.5}, {"lng", 2.25}}), 1.0);
}

TEST_F(Window, APlaceIsFoundByNameStartsOnItsStreetAndIsRemembered) {
  const std::optional<std::filesystem::path> data = reference_data_dir();
  if (!data) GTEST_SKIP() << "no reference data";
  std::filesystem::create_symlink(*data / "map/monaco-openmaptiles-2025.mbtiles", sandbox / "monaco.mbtiles");
  const TileServer photon({.script = [](const TileRequest&) {
    return TileReply{.body = R"({"features": [{"geometry": {"type": "Point", "coordinates": [7.42140, 43.7347]},
                                               "properties": {"name": "The grid"}}]})"};
  }});
  sandbox.write("config/ortholap/sources.json",
                R"({"version": 1, "sources": [], "place_search": {"url": ")" + photon.origin() + R"(/api?q={text}"}})");
  sandbox.write("config/ortholap/settings.json", R"({"version": 1, "controls_seen": true, "roam_place": "the grid"})");
  Process game = open("--map monaco.mbtiles --seconds 0.1");
  focus();
  keys("key Down Down Down Down Return");
  ASSERT_TRUE(eventually([&] {
    keys("key Return");  // the first searches, and one after the answer takes it
    return !Json::parse(sandbox.read("config/ortholap/settings.json"))["recent_places"].empty();
  }));
  ASSERT_EQ(game.wait().status, 0);
  const Json end = Json::parse(sandbox.read("r.json"));
  EXPECT_EQ(photon.requests().at(0).target, "/api?q=the%20grid");
  EXPECT_EQ(Json::parse(sandbox.read("config/ortholap/settings.json"))["recent_places"][0]["name"], "The grid");
  EXPECT_THAT(end["street"].get<std::string>(), HasSubstr("Albert"));
  const double moved_m = metres_between(end["car"], {{"lat", 43.7347}, {"lng", 7.42140}});
  EXPECT_TRUE(moved_m > 1.0 && moved_m < 20.0) << moved_m;
  EXPECT_LT(std::abs(std::remainder(end["car"]["heading_deg"].get<double>(), 180.0)), 20.0);  // it runs north and south
}

TEST_F(Window, ALogsPageKeepsItsCourseFitsACarAndRacesItsBestLap) {
  skip_first_run();
  std::string csv = "Time (s),Latitude,Longitude\n";
  for (int row = 0; row < 1000; ++row) {
    const double angle = row / 400.0 * 2.0 * std::numbers::pi;  // 40 s a lap
    csv += std::to_string(row / 10.0) + "," + std::to_string(45.0 + 0.0006 * std::sin(angle)) + "," +
           std::to_string(10.0 + 0.0016 * std::cos(angle)) + "\n";
  }
  sandbox.write("home/Downloads/sunday.csv", csv);
  Process game = open("");
  focus();
  keys("key Up Up Up Return Down Return Return");  // Library, Your own laps, and the newest file
  ASSERT_TRUE(eventually([&] {
    keys("key k");  // it counts once the file has been read
    return std::filesystem::exists(sandbox / "data/ortholap/courses/sunday.json");
  }));
  ASSERT_TRUE(saved("car", "kart"));
  keys("key f");
  ASSERT_TRUE(saved("car", (sandbox / "data/ortholap/cars/my_car_at_sunday.json").string()));
  keys("key Return v");
  ASSERT_TRUE(saved("view", "north"));
  const Json end = quit(game);
  EXPECT_EQ(end["course"], "sunday");
  EXPECT_NEAR(end["ghost"]["time_s"].get<double>(), 40.0, 0.02);
}

// These are X's key codes, which name places: 24 is Q on a US keyboard, 25 is W, 37 is Ctrl and 59 is the comma.
TEST_F(Window, TwoPlayersDriveAndQuitOnARussianKeyboard) {
  ASSERT_EQ(run("setxkbmap ru").status, 0);
  Process game = open("doken --players 2 --start flying --record race.olr");
  focus();
  keys("keydown 25 sleep 0.5 key 59");
  ASSERT_TRUE(saved("second_view", "north"));
  keys("sleep 0.5 key 37+24 keyup 25");
  ASSERT_EQ(game.wait().status, 0);
  EXPECT_TRUE(saved("view", "heading"));
  ASSERT_EQ(run("ortholap-lap export race.olr --output first.csv").status, 0);
  const std::string trace = sandbox.read("first.csv");
  std::istringstream last_row(trace.substr(trace.rfind('\n', trace.size() - 2) + 1));
  std::string throttle;
  for (int column = 0; column < 4; ++column) std::getline(last_row, throttle, ',');
  EXPECT_GT(std::stod(throttle), 0.5);
}

TEST_F(Window, AChangedBindingIsSavedAndWorksInTheNextRun) {
  skip_first_run();
  Process game = open("");
  focus();
  keys("key Up Up Return Down Return Return Down Return j");  // Settings, Controls, Keys and buttons, Steer left
  quit(game);

  Process again = open("--at 35,136 --heading 180");
  focus();
  keys("keydown Up keydown j sleep 0.7 key v");
  ASSERT_TRUE(saved("view", "north"));
  keys("sleep 0.3 keyup j keyup Up");
  EXPECT_LT(quit(again)["car"]["heading_deg"], 180.0);
}

TEST_F(Window, ATownsNameAndFiveClicksMakeARaceThoughTheGameIsKilledHalfWay) {
  grid_town(geo::LocalFrame({43.745, 7.415})).save(sandbox / "map");
  const TileServer server({.script = [this](const TileRequest& request) -> TileReply {
    if (request.target == "/api?q=Gridton")
      return {
          .body =
              R"({"features": [{"geometry": {"type": "Point", "coordinates": [7.415, 43.745]}, "properties": {"name": "Gridton"}}]})"};
    return std::filesystem::exists(sandbox / ("map" + request.target))
               ? TileReply{.body = sandbox.read("map" + request.target)}
               : TileReply{.status = 404};
  }});
  sandbox.write(
      "config/ortholap/sources.json",
      Json{{"version", 1}, {"sources", Json::array()}, {"place_search", {{"url", server.origin() + "/api?q={text}"}}}}
          .dump());
  skip_first_run();
  const std::string arguments = "--size 640x480 --cache tiles --map " + server.origin() + "/{z}/{x}/{y}.pbf";
  const std::string to_the_map = "key End Up Up Up Up Return ";
  const auto setting = [this](const char* key) {
    return Json::parse(sandbox.read("config/ortholap/settings.json"))[key];
  };

  Process game = open(arguments);
  focus();
  keys(to_the_map + "slash");
  ASSERT_TRUE(eventually([&] {  // typing counts only once the page is up
    keys("key Delete G sleep 0.2");
    return setting("roam_place") == "G";
  }));
  keys("type ridton");
  ASSERT_TRUE(eventually([&] {  // the first asks, and one after the answer chooses
    keys("key Return sleep 0.3");
    return !setting("recent_places").empty();
  }));
  // A block is 116 pixels, and the town's middle is the window's.
  keys("key Return");
  int clicks = 0;
  for (const char* pixel : {"204 240", "204 356", "320 356", "436 356", "436 240"}) {
    keys(std::string("mousemove ") + pixel + " click 1");
    ASSERT_TRUE(stored("drafts", [size = ++clicks](Json file) { return std::ssize(file["draft"]["route"]) == size; }));
  }
  game.signal(SIGKILL);
  game.wait();

  Process again = open(arguments);
  focus();
  keys(to_the_map + "c Return Return Return");  // the draft, Carry on, Close the loop
  ASSERT_TRUE(stored("drafts", [](const Json& file) { return file.contains("centreline"); }));
  keys("key Return v");
  ASSERT_TRUE(saved("view", "north"));
  const Json end = quit(again);
  EXPECT_EQ(end["results"].size(), 20U);
  const Json made = Json::parse(run("ortholap-course list --json").out).back();
  EXPECT_EQ(end["course"], made["id"]);
  EXPECT_NEAR(made["length_m"].get<double>(), 1180.0, 30.0);
}

}  // namespace
}  // namespace ortholap::test
