#include "app/screens/controls_card.hpp"

#include "app/input/controls.hpp"
#include "app/menu/buttons.hpp"
#include "app/menu/page.hpp"
#include "app/settings/camera_keys.hpp"
#include "platform/page.hpp"

namespace ortholap::app {
namespace {

constexpr std::size_t kCardActions = 18;  // the first of kActions, in two columns
constexpr std::size_t kCardRows = kCardActions / 2;
constexpr double kCardRowHeight = 34.0;

class ControlsCard final : public Screen {
 public:
  ControlsCard(ScreenStack& screens, Settings& settings, std::function<void()> take_lesson)
      : screens_(screens), settings_(settings), take_lesson_(std::move(take_lesson)) {}

  void take(const Input& input) override {
    if (!input.pressed) return;
    settings_.controls_seen = true;
    screens_.close_top();
    const std::optional<Action> action = pressed_action(input, settings_);
    if (action == Action::next_step && take_lesson_) return take_lesson_();
    if (!buttons_.take(input) && action) adjust_camera(settings_, *action);
  }

  void draw(draw::Canvas& canvas) override {
    canvas.fill(canvas.bounds(), draw::theme::kBackground.faded(0.35));
    buttons_.clear();
    canvas.viewing.touch ? draw_for_fingers(canvas) : draw_for_keys(canvas);
  }

  Spoken spoken() const override { return {"Controls", "Press any key to drive"}; }

 private:
  void draw_for_fingers(draw::Canvas& canvas) {
    MenuCanvas menu(canvas);
    const draw::Rect inside = draw_card(menu, {menu.width() / 2.0 - 208.0, menu.height() / 2.0 - 208.0, 416.0, 416.0});
    menu.text("Controls", {inside.x, inside.y + 14.0}, {.size_px = 36.0, .face = draw::Face::display});
    menu.text(
        std::string(settings_.tilt_steering ? "Turn the phone like a wheel to steer."
                                            : "Steer with your left thumb, and work the pedals with your right.") +
            " Follow the line, and brake where it turns to red bars. Press the brake again at a standstill to reverse.",
        {inside.x, inside.y + 58.0}, {.size_px = 18.0, .max_width_px = inside.width, .wrap = true});
    draw::Rect box{inside.x, inside.bottom() - 55.0, inside.width, 55.0};
    const auto stack = [&](const Button& button) {
      buttons_.draw(menu, box, button);
      box.y -= box.height + 8.0;
    };
    stack({.label = "Drive", .act = [] {}, .chief = true});
    if (platform::has_page()) {
      stack({.label = settings_.tilt_steering ? "Steer by buttons" : "Steer by tilting",
             .act = [this] { settings_.tilt_steering = !settings_.tilt_steering; }});
    }
    if (take_lesson_) stack({.label = "Take the two-minute lesson", .act = take_lesson_});
  }

  void draw_for_keys(draw::Canvas& canvas) {
    MenuCanvas menu(canvas, {1020, 520});
    const draw::Rect inside =
        draw_card(menu, {menu.width() / 2.0 - 500.0, menu.height() / 2.0 - 250.0, 1000.0, 500.0}).inset(10.0);
    menu.text("Controls", {inside.x, inside.y + 16.0}, {.size_px = 40.0, .face = draw::Face::display});
    for (std::size_t i = 0; i < kCardActions; ++i) {
      const double column_width = inside.width / 2.0 - 20.0;
      const double x = i < kCardRows ? inside.x : inside.right() - column_width;
      draw_action(menu, kActions[i],
                  {x, inside.y + 52.0 + (i % kCardRows) * kCardRowHeight, column_width, kCardRowHeight});
    }
    const auto centred = [&](std::string_view words, double above, draw::TextStyle style) {
      style.align = draw::Align::centre;
      menu.text(words, {inside.centre().x, inside.bottom() - above}, style);
    };
    centred("Follow the line, and brake where it turns to red bars. Press the brake again at a standstill to reverse.",
            52.0, {.size_px = 17.0, .colour = draw::theme::kDimText});
    centred("Press any key to drive", 12.0,
            {.size_px = 24.0, .colour = draw::theme::kAccent, .face = draw::Face::display});
    if (take_lesson_) {
      buttons_.draw(menu, {inside.x, inside.bottom() - 30.0, 290.0, 40.0}, settings_.bindings.hint(Action::next_step),
                    "Take the two-minute lesson", take_lesson_);
    }
    if (!settings_.mouse_steering) {
      buttons_.draw(menu, {inside.right() - 290.0, inside.bottom() - 30.0, 290.0, 40.0}, "", "Drive with the mouse",
                    [this] { settings_.mouse_steering = true; });
    }
  }

  void draw_action(MenuCanvas& menu, const ActionInfo& info, draw::Rect box) {
    const Bindings& bindings = settings_.bindings;
    const double y = box.centre().y;
    menu.text(info.label, {box.x, y}, {.size_px = 18.0, .face = draw::Face::bold});
    double x = box.x + 164.0;
    for (const std::string& key : bindings.labels(info.action, "key")) {
      if (x < box.right() - 140.0) x = menu.key_cap(key, {x, y}).right() + 6.0;
    }
    if (const std::vector<std::string> pad = bindings.labels(info.action, "pad"); !pad.empty()) {
      menu.text("Pad " + pad.front(), {box.right(), y},
                {.size_px = 15.0, .colour = draw::theme::kDimText, .align = draw::Align::right});
    }
    menu.fill({box.x, box.bottom(), box.width, 1.0}, draw::theme::kText.faded(0.07));
  }

  ScreenStack& screens_;
  Settings& settings_;
  std::function<void()> take_lesson_;
  Buttons buttons_;
};

}  // namespace

std::unique_ptr<Screen> make_controls_card(ScreenStack& screens, Settings& settings,
                                           std::function<void()> take_lesson) {
  return std::make_unique<ControlsCard>(screens, settings, std::move(take_lesson));
}

}  // namespace ortholap::app
