#include <gmock/gmock.h>

#include "app/input/controls.hpp"
#include "app/input/gestures.hpp"
#include "app/menu/map_zoom.hpp"
#include "app/menu/page.hpp"
#include "app/screens/touch_controls.hpp"

namespace ortholap::app {
namespace {

Input finger_at(int finger, draw::Point at, bool down = true, bool began = false) {
  return {.kind = Input::Kind::finger, .level = down ? 1.0 : 0.0, .at = at, .finger = finger, .touch_began = began};
}

std::vector<Input> gesture(const std::vector<Input>& fingers) {
  Gestures gestures;
  std::vector<Input> made;
  for (const Input& finger : fingers) gestures.take(finger, 0.0, 1.0, made);
  return made;
}

TEST(Touch, AnUnsteadyTapClicksWhereItLandedAndADragDoesNot) {
  const std::vector<Input> tap =
      gesture({finger_at(1, {50, 50}), finger_at(1, {54, 53}), finger_at(1, {54, 53}, false)});
  ASSERT_EQ(tap.size(), 3U);
  EXPECT_TRUE(tap[1].is_press("mouse:left"));
  EXPECT_EQ(tap[1].at.x, 50.0);
  for (const Input& input : gesture({finger_at(1, {50, 50}), finger_at(1, {50, 90}), finger_at(1, {50, 90}, false)}))
    EXPECT_EQ(input.touch, Input::Touch::drag);
}

TEST(Touch, APinchKeepsTheMapUnderBothFingers) {
  const draw::Rect box{0, 0, 400, 400};
  MapZoom zoom;
  for (const Input& input : gesture({finger_at(1, {100, 200}), finger_at(2, {200, 200}), finger_at(2, {300, 200})}))
    EXPECT_TRUE(zoom.take(input, box));
  const draw::Rect map = zoom.enlarged(box);
  EXPECT_DOUBLE_EQ(map.x + 0.25 * map.width, 100.0);
  EXPECT_DOUBLE_EQ(map.x + 0.5 * map.width, 300.0);
}

TEST(Touch, ThePadsFitAPhoneAndTwoThumbsDrive) {
  for (const draw::Size points : {draw::Size{360, 640}, draw::Size{844, 390}}) {
    const Settings settings{.gears = Gears::manual};
    draw::Canvas canvas({2 * points.width, 2 * points.height});
    canvas.viewing = {.pixels_per_point = 2.0, .touch = true};
    TouchControls pads(settings);
    pads.draw(canvas);
    for (const Action action : {Action::steer_left, Action::steer_right, Action::throttle, Action::brake, Action::pause,
                                Action::shift_up, Action::shift_down}) {
      const draw::Rect box = pads.box_of(action).value();
      EXPECT_GE(std::min(box.width, box.height), 88.0);
      EXPECT_TRUE(canvas.bounds().contains({box.x, box.y}) && canvas.bounds().contains({box.right(), box.bottom()}));
    }
    Controls controls(settings);
    int finger = 0;
    for (const Action action : {Action::steer_left, Action::throttle}) {
      for (const Input& input : pads.take(finger_at(++finger, pads.box_of(action).value().centre(), true, true)))
        controls.take(input, canvas.size());
    }
    const sim::Command command = controls.tick(10.0);
    EXPECT_GT(command.steer, 0);
    EXPECT_GT(command.throttle, 0);
    const MenuCanvas menu(canvas);
    EXPECT_GE(menu.target_height(36.0) * menu.pixels_per_unit(), 87.99);
  }
}

TEST(Touch, AHiddenPanelTakesNoTaps) {
  class LongPage final : public Page {
   public:
    explicit LongPage(ScreenStack& screens) : Page(screens, "Long") {}
    Buttons buttons;

   private:
    std::vector<Row> rows() override { return std::vector<Row>(30); }
    void draw_panel(MenuCanvas& menu, draw::Rect area) override {
      buttons.clear();
      buttons.draw(menu, area, "", "Delete", [] {});
    }
  };
  ScreenStack screens;
  LongPage page(screens);
  draw::Canvas canvas({360, 640});
  const auto click = [](draw::Point at) {
    return Input{.kind = Input::Kind::change, .name = "mouse:left", .pressed = true, .at = at};
  };
  page.draw(canvas);
  EXPECT_FALSE(page.buttons.take(click({180, 200})));
  page.take(click({315, 30}));  // Details
  page.draw(canvas);
  EXPECT_TRUE(page.buttons.take(click({180, 200})));
}

TEST(Touch, MenusHoldTheSameLayoutFrom720pTo4K) {
  for (const int times : {1, 2, 3}) {
    draw::Canvas canvas({1280 * times, 720 * times});
    EXPECT_DOUBLE_EQ(MenuCanvas(canvas).height(), 720.0);
  }
}

}  // namespace
}  // namespace ortholap::app
