#include "app/input/controls.hpp"

#include <gtest/gtest.h>

#include "app/input/pads.hpp"
#include "support/solo.hpp"

namespace ortholap::app {
namespace {

class Driving : public testing::Test {
 protected:
  void take(const Input& input) { controls.take(input, {1000, 600}); }
  void set(const std::string& name, double level) {
    take({.kind = Input::Kind::change, .name = name, .level = level, .pressed = level > 0.55});
  }
  sim::Command after_a_second(double speed_mps = 30.0) {
    for (int tick = 1; tick < sim::kTicksPerSecond; ++tick) controls.tick(speed_mps);
    return controls.tick(speed_mps);
  }

  Settings settings;
  Controls controls{settings};
};

TEST_F(Driving, KeysRampAndZAndXAreASecondThrottleAndBrake) {
  set("key:Left", 1);
  set("key:Z", 1);
  EXPECT_LT(controls.tick(30.0).steer, sim::kFullSteer / 2);
  EXPECT_EQ(after_a_second(),
            (sim::Command{.steer = sim::kFullSteer, .throttle = sim::kFullPedal, .buttons = sim::Command::on_keys}));
  set("key:Left", 0);
  set("key:Z", 0);
  set("key:X", 1);
  EXPECT_EQ(after_a_second(), (sim::Command{.brake = sim::kFullPedal, .buttons = sim::Command::on_keys}));
  set("pad:leftx+", 1.0);
  EXPECT_EQ(controls.tick(30.0).buttons, 0) << "a stick is not steadied";
}

TEST_F(Driving, AHintNamesTheDeviceInUse) {
  EXPECT_EQ(settings.bindings.hint(Action::restart), "Backspace");
  settings.bindings.pad_in_use = true;
  EXPECT_EQ(settings.bindings.hint(Action::restart), "Back");
  EXPECT_EQ(settings.bindings.hint(Action::show_controls), "F1") << "the pad has no button for it";
}

TEST_F(Driving, ATapBetweenTwoTicksShiftsOnce) {
  set("key:E", 1);
  set("key:E", 0);
  EXPECT_EQ(controls.tick(30.0).buttons, sim::Command::shift_up);
  EXPECT_EQ(controls.tick(30.0).buttons, 0);
}

TEST_F(Driving, OnlyAFreshPressAtAStandstillReverses) {
  set("key:Down", 1);
  controls.tick(30.0);
  EXPECT_EQ(after_a_second(0.0).buttons, 0);
  set("key:Down", 0);
  controls.tick(0.0);
  set("key:Down", 1);
  EXPECT_EQ(after_a_second(0.0), (sim::Command{.buttons = sim::Command::reverse}));
}

TEST_F(Driving, ThreeButtonsNeedNoThrottle) {
  settings.gears = Gears::three_button;
  EXPECT_EQ(after_a_second().throttle, 0) << "a drive keeps its gears";
  controls.start_drive();
  EXPECT_EQ(after_a_second().throttle, sim::kFullPedal);
  set("key:Down", 1);
  EXPECT_EQ(after_a_second(0.0), (sim::Command{.brake = sim::kFullPedal}));
}

TEST_F(Driving, AxesAreAnalogueBeyondTheDeadZone) {
  set("pad:leftx+", 0.09);
  set("pad:righttrigger+", 0.55);  // half way from the dead zone of 0.1 to the end
  const sim::Command command = controls.tick(30.0);
  EXPECT_EQ(command.steer, 0);
  EXPECT_NEAR(command.throttle, 127.5, 0.51);
}

TEST_F(Driving, TheMouseSteersOnlyWhenAskedAndThroughARateLimit) {
  take({.kind = Input::Kind::pointer, .at = {1000.0, 0.0}});
  set("mouse:left", 1);
  EXPECT_EQ(after_a_second(), sim::Command{});
  settings.mouse_steering = true;
  EXPECT_GT(controls.tick(30.0).steer, -10);
  EXPECT_EQ(after_a_second(), (sim::Command{.steer = -sim::kFullSteer, .throttle = sim::kFullPedal}));
}

TEST_F(Driving, TiltSteersOnlyWhenAsked) {
  take({.kind = Input::Kind::tilt, .level = 1.0});
  EXPECT_EQ(controls.tick(30.0).steer, 0);
  settings.tilt_steering = true;
  EXPECT_EQ(controls.tick(30.0).steer, sim::kFullSteer);
}

#if SDL_VERSION_ATLEAST(2, 24, 0)
TEST_F(Driving, APadThatIsPluggedInDrivesAndRumblesUntilItIsPulledOut) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  Pads pads;
  bool lost = false;
  const auto pump = [&] {
    std::vector<Input> inputs;
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) pads.translate(event, inputs);
    for (const Input& input : inputs) {
      take(input);
      lost = lost || input.kind == Input::Kind::pad_lost;
    }
  };
  int heavy_motor = 0;
  const SDL_VirtualJoystickDesc description{.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                            .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                            .naxes = SDL_CONTROLLER_AXIS_MAX,
                                            .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                            .userdata = &heavy_motor,
                                            .Rumble = [](void* motor, Uint16 heavy, Uint16) {
                                              *static_cast<int*>(motor) = heavy;
                                              return 0;
                                            }};
  const int device = SDL_JoystickAttachVirtualEx(&description);
  ASSERT_GE(device, 0) << SDL_GetError();
  pump();
  pump();
  SDL_Joystick* joystick = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
  SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
  SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
  pump();
  EXPECT_EQ(after_a_second(), (sim::Command{.steer = sim::kFullSteer, .throttle = sim::kFullPedal}));

  pads.rumble({}, {{sim::Event{.kind = sim::Event::Kind::crashed, .car = test::kHuman}}}, test::kHuman);
  EXPECT_EQ(heavy_motor, SDL_MAX_UINT16);

  SDL_JoystickDetachVirtual(device);
  pump();
  EXPECT_TRUE(lost);
  EXPECT_EQ(controls.tick(30.0), sim::Command{});
}
#endif

}  // namespace
}  // namespace ortholap::app
