#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "app/input/pads.hpp"
#include "app/input/seats.hpp"
#include "app/play/prepare.hpp"
#include "app/settings/key_labels.hpp"
#include "audio/soundscape.hpp"
#include "cars/garage.hpp"
#include "laps/replay/verify.hpp"
#include "support/sandbox.hpp"

namespace ortholap::app {
namespace {

using testing::ElementsAre;

class TwoSeats : public testing::Test {
 protected:
  Input set(const std::string& name, double level, int pad = 0) {
    Input input{.kind = Input::Kind::change, .name = name, .level = level, .pressed = level > 0.5, .pad = pad};
    seats.take(input, {1000, 600});
    return input;
  }
  void plug(Input::Kind kind, int pad) { seats.take({.kind = kind, .pad = pad}, {}); }
  sim::Command held_by(int player) {
    for (int tick = 0; tick < sim::kTicksPerSecond; ++tick) seats.of(player).tick(30.0);
    return seats.of(player).last_command();
  }

  Settings settings;
  Seats seats{settings};
};

TEST_F(TwoSeats, EachHasASideOfTheKeyboard) {
  seats.start_drive(2);
  set("key:W", 1);
  set("key:Left", 1);
  EXPECT_EQ(held_by(0).throttle, sim::kFullPedal);
  EXPECT_EQ(held_by(0).steer, 0);
  EXPECT_EQ(held_by(1).throttle, 0);
  EXPECT_EQ(held_by(1).steer, sim::kFullSteer);
  EXPECT_EQ(seats.pressed(set("key:,", 1))->player, 1);
  EXPECT_EQ(seats.pressed(set("key:Escape", 1))->action, Action::pause);
  EXPECT_FALSE(seats.pressed(set("key:Space", 1))) << "two cannot rewind";
}

TEST_F(TwoSeats, ALonePadIsTheSecondPlayers) {
  plug(Input::Kind::pad_found, 0);
  seats.start_drive(2);
  set("pad:righttrigger+", 1);
  EXPECT_EQ(held_by(0).throttle, 0);
  EXPECT_EQ(held_by(1).throttle, sim::kFullPedal);
}

TEST_F(TwoSeats, PullingOutOnePadLeavesTheOtherWithItsPlayer) {
  plug(Input::Kind::pad_found, 0);
  plug(Input::Kind::pad_found, 1);
  seats.start_drive(2);
  set("pad:leftx-", 1, 0);
  set("pad:leftx+", 1, 1);
  EXPECT_EQ(held_by(0).steer, sim::kFullSteer);
  EXPECT_EQ(held_by(1).steer, -sim::kFullSteer);
  plug(Input::Kind::pad_lost, 1);
  EXPECT_EQ(held_by(0).steer, sim::kFullSteer);
  EXPECT_EQ(held_by(1).steer, 0);
}

TEST_F(TwoSeats, AnyTwoPadsAreSeatedWhateverTheirNumbers) {
  for (const int pad : {0, 1, 2}) plug(Input::Kind::pad_found, pad);
  plug(Input::Kind::pad_lost, 0);
  seats.start_drive(2);
  set("pad:leftx-", 1, 1);
  set("pad:leftx+", 1, 2);
  EXPECT_EQ(held_by(0).steer, sim::kFullSteer);
  EXPECT_EQ(held_by(1).steer, -sim::kFullSteer);
  plug(Input::Kind::pad_lost, 2);
  plug(Input::Kind::pad_found, 0);  // plugged in again, it has the lowest free number
  EXPECT_EQ(seats.pad_of(0), 1);
  EXPECT_EQ(seats.pad_of(1), 0);
}

TEST_F(TwoSeats, TwoOfSdlsPadsDriveTwoCars) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  Pads pads;
  const auto pump = [&] {
    std::vector<Input> inputs;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) pads.translate(event, inputs);
    for (const Input& input : inputs) seats.take(input, {1000, 600});
  };
  std::array<SDL_Joystick*, 2> sticks{};
  for (SDL_Joystick*& stick : sticks) {
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                 SDL_CONTROLLER_BUTTON_MAX, 0);
    ASSERT_GE(device, 0) << SDL_GetError();
    pump();
    pump();
    stick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
  }
  seats.start_drive(2);
  SDL_JoystickSetVirtualAxis(sticks[0], SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
  SDL_JoystickSetVirtualAxis(sticks[1], SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
  pump();
  EXPECT_EQ(held_by(0).steer, sim::kFullSteer);
  EXPECT_EQ(held_by(1).steer, -sim::kFullSteer);
}

Request race_for_two() {
  return {.course = course::find_course(course::load_catalogue(), "doken"),
          .laps = 1,
          .players = 2,
          .car = cars::shipped_car("kart"),
          .limits = sim::Limits::off,
          .assists = sim::Assists::full,
          .second_assists = sim::Assists::braking,
          .second_gears = Gears::manual};
}

TEST(SplitScreen, EachDrivesTheirOwnCarWithTheirOwnAssistsAndTheReplayVerifies) {
  Drive drive(prepare_restart(prepare_drive(race_for_two()), race_for_two()));
  ASSERT_TRUE(drive.world().is_race());
  ASSERT_EQ(drive.second_followed(), 1);
  EXPECT_EQ(drive.world().entrant(0).assists, sim::Assists::full);
  EXPECT_EQ(drive.world().entrant(1).assists, sim::Assists::braking);
  EXPECT_EQ(drive.world().entrant(1).gearbox, sim::Gearbox::manual);

  drive.second_player = [](const sim::World&) { return sim::Command{.throttle = sim::kFullPedal}; };
  while (drive.world().tick < drive.world().start_tick + sim::kTicksPerSecond) drive.advance(0.05, [](auto&&...) {});
  EXPECT_EQ(drive.world().cars[0].body.odometer_m, 0.0);
  EXPECT_GT(drive.world().cars[1].body.odometer_m, 1.0);
  EXPECT_FALSE(drive.can_rewind());
  EXPECT_EQ(laps::verify(drive.replay()).kind, laps::Verdict::Kind::verified);

  const audio::Soundscape sound = audio::soundscape_of(drive.world(), 0, 1);
  EXPECT_LT(sound.engines[0].pan, -0.3);
  EXPECT_GT(sound.engines[1].pan, 0.3);
  EXPECT_EQ(sound.engines[0].gain, sound.engines[1].gain);
}

TEST(SplitScreen, TheSecondPlayersViewChangesOnlyTheirHalf) {
  Request request = race_for_two();
  request.autopilot = true;
  Drive drive(prepare_drive(request));
  const auto frame_with = [&drive](const Settings& settings, draw::Size size) {
    Presenter presenter(drive, {.source = "paint"}, true);
    PictureOptions picture = picture_options({.hud = false}, settings, size);
    do presenter.aim(drive, picture, 0.0);
    while (!presenter.ground_state().settled);
    const auto display = render::open_memory_display(size, render::Renderer::cpu);
    presenter.draw(*display, drive, picture);
    return display->capture();
  };
  const draw::Canvas before = frame_with({}, {240, 120});
  const draw::Canvas after = frame_with({.second_view = view::View::north, .second_zoom_percent = 200}, {240, 120});
  std::array<int, 2> changed{};
  for (int y = 0; y < 120; ++y) {
    for (int x = 0; x < 240; ++x) changed[x / 120] += before.row(y)[x] != after.row(y)[x] ? 1 : 0;
  }
  EXPECT_EQ(changed[0], 0);
  EXPECT_GT(changed[1], 120 * 120 / 2);
}

TEST(SplitScreen, TheFlagRacesTwoAmongTwentyCars) {
  test::Sandbox sandbox;
  const std::vector<std::string> flags{"--players", "2",      "--headless", "--fast",    "--tiles",
                                       "paint",     "--size", "160x90",     "--seconds", "1"};
  const auto run = [&](std::vector<std::string> words) {
    words.insert(words.end(), flags.begin(), flags.end());
    return sandbox.run(words);
  };
  ASSERT_EQ(run({"ortholap", "doken", "--rivals", "19", "--report", "report.json"}).status, 0);
  const auto results = nlohmann::json::parse(sandbox.read("report.json"))["results"];
  EXPECT_EQ(results.size(), 20U);
  EXPECT_EQ(std::count_if(results.begin(), results.end(), [](const auto& each) { return each["player"] == true; }), 2);
  EXPECT_EQ(run({"ortholap", "--at", "35,137"}).status, 2);
}

TEST(KeysByPosition, ChosenKeysStayUnderTheSameFingersAndDefaultsMoveToTheirPositions) {
  const KeyFinder azerty = [](const std::string& typed) -> std::optional<std::string> {
    return typed == "key:A" ? "key:Q" : typed == "key:Q" ? "key:A" : typed == "key:M" ? "key:;" : typed;
  };
  Bindings saved = default_bindings();
  saved.set(Action::recover, {"key:M", "pad:x"});
  saved.set(Action::reverse, {"key:Q"});
  saved.set(Action::shift_down, {"key:F5"});
  const Bindings moved = with_keys_by_position(saved, azerty);
  EXPECT_THAT(moved.inputs(Action::recover), ElementsAre("key:;", "pad:x"));
  EXPECT_THAT(moved.inputs(Action::reverse), ElementsAre("key:A"));
  EXPECT_THAT(moved.inputs(Action::steer_left), ElementsAre("key:Left", "pad:leftx-"));
  EXPECT_EQ(moved.inputs(Action::throttle), default_bindings().inputs(Action::throttle));
}

}  // namespace
}  // namespace ortholap::app
