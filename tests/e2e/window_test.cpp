#include <chrono>
#include <csignal>
#include <functional>
#include <thread>

#include "e2e/game.hpp"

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
    for (int tries = 0; tries < 1200 && !holds(); ++tries) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    return holds();
  }

  void keys(const std::string& commands) { ASSERT_EQ(run("xdotool " + commands).status, 0); }
  void focus() { keys("search --sync --onlyvisible --name Ortholap windowfocus --sync"); }

  // The game saves a setting as soon as it changes, which shows that it has taken the keys so far.
  bool saved(const std::string& key, const Json& value) {
    return eventually([&] {
      const std::string file = "config/ortholap/settings.json";
      return std::filesystem::exists(sandbox / file) && Json::parse(sandbox.read(file))[key] == value;
    });
  }

  Json quit(Process& game) {
    keys("key ctrl+q");
    const Outcome outcome = game.wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return Json::parse(sandbox.read("r.json"));
  }

  Process screen = sandbox.start(words("Xvfb -displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset"));
};

TEST_F(Window, TheArrowKeysDriveAndSteer) {
  Process game =
      sandbox.start(words("ortholap --at 35,136 --heading 180 --tiles paint --size 480x360 --report r.json"));
  focus();
  keys("keydown Up keydown Left");
  ASSERT_TRUE(saved("controls_seen", true));
  keys("sleep 0.7 keyup Left keyup Up");
  const Json car = quit(game)["car"];
  EXPECT_GT(car["odometer_m"], 0.0);
  EXPECT_LT(car["heading_deg"], 180.0);
}

TEST_F(Window, TheMenuChoosesACourseAndStartsARace) {
  Process game = sandbox.start(words("ortholap --tiles paint --size 480x360 --report r.json"));
  focus();
  keys("key Down Down Right Up Return Return v");
  ASSERT_TRUE(saved("view", "north"));
  const Json end = quit(game);
  EXPECT_EQ(end["course"], Json::parse(run("ortholap-course list --json").out)[1]["id"]);
  EXPECT_EQ(end["results"].size(), 9U);
}

}  // namespace
}  // namespace ortholap::test
