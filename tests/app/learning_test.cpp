#include <gmock/gmock.h>

#include <cstdlib>

#include "app/learn/analysis_screen.hpp"
#include "app/learn/guide_screen.hpp"
#include "app/learn/practice_add_ons.hpp"
#include "app/play/prepare.hpp"
#include "laps/replay/verify.hpp"
#include "sim/driver/line_follower.hpp"
#include "support/sandbox.hpp"

namespace ortholap::app {
namespace {

using testing::ElementsAre;

// Stands beneath the screen under test, so that closing that leaves one.
class Beneath final : public Screen {
  void take(const Input& /*input*/) override {}
  void draw(draw::Canvas& /*canvas*/) override {}
};

class Learning : public testing::Test {
 protected:
  Learning() {
    setenv("XDG_DATA_HOME", sandbox.dir().c_str(), 1);
    screens.open(std::make_unique<Beneath>());
  }
  ~Learning() override { unsetenv("XDG_DATA_HOME"); }

  static Request on(const char* course) {
    return {.course = course::find_course(course::load_catalogue(), course), .start = sim::Start::flying};
  }

  std::shared_ptr<Drive> drive(const Request& request) {
    auto made = std::make_shared<Drive>(prepare_drive(request));
    made->player = [this](const sim::World& world) {
      return sim::follow_line(world.context(0), world.cars[0].body, world.cars[0].place, {.pace = pace});
    };
    return made;
  }

  static void play(Drive& driven, double seconds) {
    driven.advance(seconds, [](const auto&, auto) {});
  }
  static const std::vector<sim::Lap>& laps_of(const Drive& driven) { return driven.world().cars[0].timing.laps; }
  static void finish_lap(Drive& driven) {
    for (const std::size_t before = laps_of(driven).size(); laps_of(driven).size() == before;) play(driven, 0.5);
  }

  static std::shared_ptr<Presenter> painted(const app::Run& run) {
    return std::make_shared<Presenter>(run, tiles::ImageryOptions{.source = "paint"}, true);
  }
  StudyExits exits() {
    return {painted, [this](const std::string& corners) { practised.push_back(corners); }};
  }

  void send(const Input& input) {
    screens.top().draw(canvas);
    screens.take(input);
  }
  void press(std::initializer_list<const char*> names) {
    for (const char* name : names) {
      send({.kind = Input::Kind::change, .name = name, .level = 1.0, .pressed = true});
      send({.kind = Input::Kind::change, .name = name});
    }
  }
  void click(draw::Point at) {
    send({.kind = Input::Kind::change, .name = "mouse:left", .level = 1.0, .pressed = true, .at = at});
  }
  bool is_closed() const { return dynamic_cast<Beneath*>(&screens.top()) != nullptr; }

  test::Sandbox sandbox;
  Settings settings;
  Feedback feedback;
  ScreenStack screens;
  draw::Canvas canvas{{1280, 720}};
  std::vector<std::string> practised;
  double pace = 1.0;
};

TEST_F(Learning, ARewoundLapSetsNoRecordAndItsReplayVerifiesAndSaysSo) {
  const std::shared_ptr<Drive> driven = drive(on("doken"));
  pace = 0.8;
  finish_lap(*driven);
  const std::int64_t slow_ms = laps_of(*driven).at(0).time_ms;
  pace = 1.0;
  play(*driven, 8.0);
  driven->rewind(3 * sim::kTicksPerSecond);
  finish_lap(*driven);
  ASSERT_LT(laps_of(*driven).at(1).time_ms, slow_ms);
  driven->save_records();
  view::HudInfo later;
  drive(on("doken"))->describe(later);
  EXPECT_EQ(later.record_ms, slow_ms);

  driven->rewind(2 * sim::kTicksPerSecond);  // back over the line
  EXPECT_EQ(driven->laps().size(), 1U);
  finish_lap(*driven);
  finish_lap(*driven);
  const laps::Verdict verdict = laps::verify(driven->replay());
  EXPECT_EQ(verdict.kind, laps::Verdict::Kind::verified) << verdict.reason;
  EXPECT_THAT(verdict.laps,
              ElementsAre(testing::Field(&sim::Lap::rewound, false), testing::Field(&sim::Lap::rewound, true),
                          testing::Field(&sim::Lap::rewound, false)));
  EXPECT_EQ(driven->laps().all().at(1).lap, verdict.laps.at(1));
}

TEST_F(Learning, ARaceRewindsWhileTheKeyIsHeldAndStillVerifies) {
  Request request = on("monza");
  request.rivals = 19;
  request.start = sim::Start::grid;
  const std::shared_ptr<Drive> race = drive(request);
  play(*race, 40.0);
  Controls controls(settings);
  const auto rewinder = make_rewinder({race, painted(*race), request}, settings, controls, feedback);
  const auto hold = [&](bool down) {
    const Input input{.kind = Input::Kind::change, .name = "pad:a", .level = down ? 1.0 : 0.0, .pressed = down};
    controls.take(input, {});
    rewinder->take(input);
  };
  hold(true);
  for (int frame = 0; frame < 12 * 60; ++frame) rewinder->update(1.0 / 60.0);
  EXPECT_EQ(rewinder->time_scale(), 0.0);
  EXPECT_DOUBLE_EQ(race->world().seconds(), 10.0);
  hold(false);
  rewinder->update(1.0 / 60.0);
  EXPECT_EQ(rewinder->time_scale(), 1.0);
  pace = 0.7;
  play(*race, 10.0);
  EXPECT_EQ(laps::verify(race->replay()).kind, laps::Verdict::Kind::verified);
}

TEST_F(Learning, SlowMotionStartsAtHalfSpeedAndSetsNoBest) {
  Request request = on("spa");
  request.practice = "bus stop";
  const std::shared_ptr<Drive> driven = drive(request);
  const auto menu = make_practice_menu(screens, settings, {driven, nullptr, request}, {});
  const auto attempt = [&] {
    for (const std::size_t before = driven->practice()->attempts().size();
         driven->practice()->attempts().size() == before;) {
      driven->advance(sim::kTickS, [&](const sim::World& world, auto events) { menu->observe(world, events); });
    }
  };
  menu->take({.kind = Input::Kind::change, .name = "key:M", .level = 1.0, .pressed = true});
  EXPECT_EQ(menu->time_scale(), 0.5);
  attempt();
  EXPECT_FALSE(driven->ghost_time_s());
  settings.practice_speed_percent = 100;
  attempt();
  EXPECT_TRUE(driven->ghost_time_s());
  play(*driven, 1.0);
  EXPECT_TRUE(driven->moment().ghost);
}

TEST_F(Learning, TheGuideChoosesACornerARunOrASectorByKeysPadOrMouse) {
  screens.open(make_guide_screen(screens, settings, feedback, prepare_drive(on("spa")), exits()));
  press({"key:Down", "key:Right", "key:Right", "key:Return"});
  press({"pad:dpup", "pad:dpup", "pad:a"});
  press({"key:Down"});
  click({200.0, 225.0});  // the fifth row
  send({.kind = Input::Kind::pointer, .at = {200.0, 277.0}});
  click({200.0, 688.0});
  press({"pad:y", "pad:dpright", "pad:dpright", "pad:dpright", "pad:a"});  // from the guided lap
  EXPECT_THAT(practised, ElementsAre("2-4", "s3", "5-7", "8"));
  press({"pad:b", "mouse:right"});
  EXPECT_TRUE(is_closed());
}

TEST_F(Learning, TheAnalysisOpensOnTheCostliestCornerAndWorksByKeysPadOrMouse) {
  const std::shared_ptr<Drive> driven = drive(on("spa"));
  const double slow_m = driven->coach()->guide().corners.at(7).apex_m;
  while (laps_of(*driven).empty()) {
    pace = std::abs(driven->world().cars[0].progress_m - slow_m) < 60.0 ? 0.75 : 1.0;
    play(*driven, 0.05);
  }
  const PreparedDrive& prepared = driven->prepared();
  screens.open(make_analysis_screen(
      screens,
      {.venue = prepared.venue,
       .laps = {driven->laps().all()[0], laps::ideal_trace(*prepared.venue.track, *prepared.plan)}},
      false, exits()));
  press({"key:T", "pad:dpdown", "pad:y"});
  EXPECT_EQ(screens.top().shown_run(), nullptr);

  click({106.0, 200.0});  // on the speed plot, at La Source
  ASSERT_NE(screens.top().shown_run(), nullptr) << "a click zooms in, and does not close it";
  app::Run& scene = *screens.top().shown_run()->run;
  const geo::Vec2 car = scene.moment().pose().position;
  EXPECT_LT(geo::distance(car, prepared.venue.track->pose_at(prepared.venue.track->corners()[0].apex_s_m).position),
            50.0);
  press({"pad:leftx+", "key:Right", "key:Right"});
  EXPECT_NEAR(geo::distance(scene.moment().pose().position, car), 6.0, 2.5) << "three steps of the cursor";
  press({"key:T", "key:Escape"});
  EXPECT_THAT(practised, ElementsAre("8", "9", "1"));
  EXPECT_FALSE(is_closed());
  press({"pad:b"});
  EXPECT_TRUE(is_closed());
}

}  // namespace
}  // namespace ortholap::app
