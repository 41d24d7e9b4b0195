#include "app/screens/replay_screen.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "app/input/controls.hpp"
#include "app/menu/buttons.hpp"
#include "app/menu/row_list.hpp"
#include "app/play/wording.hpp"
#include "app/settings/camera_keys.hpp"

namespace ortholap::app {
namespace {

constexpr std::array<double, 7> kReplaySpeeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};
constexpr int kNormalSpeed = 3;
constexpr std::int64_t kSeekTicks = std::int64_t{5} * sim::kTicksPerSecond;

std::string clock_text(std::int64_t tick) { return minutes_text(tick / sim::kTicksPerSecond); }

class ReplayScreen final : public Screen {
 public:
  ReplayScreen(ScreenStack& screens, Settings& settings, Feedback& feedback, std::shared_ptr<ReplayRun> run,
               std::shared_ptr<Presenter> presenter, ReplayExits exits)
      : settings_(settings),
        feedback_(feedback),
        run_(*run),
        shown_{std::move(run), std::move(presenter)},
        exits_(std::move(exits)) {
    shown_.presenter->cut();
    if (!run_.playback().exact() && run_.playback().replay().physics_version > 0)  // a logged lap has no physics
      screens.notify("This replay is from another version of the car, so it shows the stored positions");
  }

  const ShownRun* shown_run() const override { return &shown_; }

  void take(const Input& input) override {
    if (input.kind == Input::Kind::pointer || input.pressed)
      by_mouse_ = !input.pressed || device_of(input.name) == "mouse";
    if (buttons_.take(input)) return;
    if (is_back(input)) {
      leave();
    } else if (input.touch == Input::Touch::drag) {
      if (bar_px_.contains(input.at)) click(input.at);
    } else if (input.kind == Input::Kind::pinch) {
      pinch_camera(settings_, input.level);
    } else if (input.is_press("mouse:left")) {
      click(input.at);
    } else if (input.pressed || input.kind == Input::Kind::repeat) {
      press(input);
    }
  }

  bool update(double elapsed_s) override {
    if (run_.over() && exits_.at_end) exits_.at_end();
    if (paused_ || run_.over()) {
      feedback_.mixer.rest();
      return false;
    }
    feedback_.play(shown_, elapsed_s * kReplaySpeeds[speed_]);
    return true;
  }

  void draw(draw::Canvas& canvas) override {
    buttons_.clear();
    if (!shown_.presenter->shows_hud()) return;
    MenuCanvas menu(canvas);
    const bool by_buttons = by_mouse_ || menu.touch() || menu.narrow();
    const double width = std::min(556.0, menu.width() - 16.0);
    const double height = by_buttons ? 48.0 + bar_height(menu, 1) : 80.0;
    const double foot = by_buttons ? 24.0 : 38.0;
    // On a low screen the car is where the foot's panel would be.
    const draw::Rect box{(menu.width() - width) / 2.0, menu.low() ? 8.0 : menu.height() - foot - height, width, height};
    const std::int64_t length = std::max<std::int64_t>(1, run_.playback().length_ticks());
    const draw::Rect bar{box.x + 112.0, box.y + 19.0, box.width - 226.0, 6.0};
    menu.fill(box, draw::theme::kPanel, 8.0);
    menu.text(state(), {box.x + 14.0, bar.centre().y}, {.size_px = 17.0, .face = draw::Face::display});
    menu.bar(bar, static_cast<double>(run_.world().tick) / length, draw::theme::kAccent);
    menu.text(fmt::format("{} / {}", clock_text(run_.world().tick), clock_text(length)),
              {box.right() - 14.0, bar.centre().y}, {.size_px = 15.0, .align = draw::Align::right});
    bar_px_ = menu.in_pixels({bar.x, box.y, bar.width, 44.0});
    panel_px_ = menu.in_pixels(box);

    if (by_buttons) return draw_buttons(menu, {box.x + 4.0, box.y + 44.0, box.width - 4.0, box.height - 48.0});
    double x = box.x + 14.0;
    const auto hint = [&](std::string_view key, std::string_view meaning) {
      x = menu.key_hint(key, meaning, {x, box.y + 56.0}).right() - 8.0;
    };
    hint(menu.pad() ? "A" : "Space", "Pause");
    hint("← →", "Seek");
    hint("↑ ↓", "Speed");
    if (run_.world().cars.size() > 1) hint(menu.pad() ? "RB" : "Tab", "Car");
    hint(settings_.bindings.hint(Action::next_view), "View");
  }

  Spoken spoken() const override { return {"Replay", state()}; }

 private:
  std::string state() const {
    return run_.over() ? "End" : paused_ ? "Paused" : fmt::format("Replay {:g}x", kReplaySpeeds[speed_]);
  }

  void draw_buttons(MenuCanvas& menu, draw::Rect area) {
    const auto as_key = [this](const char* key) { return [this, key] { press({.name = key, .pressed = true}); }; };
    std::vector<Button> made{{.label = "Back", .act = [this] { leave(); }},
                             {.label = paused_ || run_.over() ? "Play" : "Pause", .act = [this] { play_or_pause(); }},
                             {.label = "Slower", .act = as_key("key:Down")},
                             {.label = "Faster", .act = as_key("key:Up")},
                             {.label = "View", .act = [this] { change_camera(Action::next_view); }}};
    if (run_.world().cars.size() > 1) made.push_back({.label = "Car", .act = as_key("key:Tab")});
    area.width /= static_cast<double>(made.size());
    for (const Button& button : made) {
      buttons_.draw(menu, {area.x, area.y, area.width - 4.0, area.height}, button);
      area.x += area.width;
    }
  }

  void press(const Input& input) {
    const std::string& name = input.name;
    if (is_any(name, {"key:Left", "pad:dpleft", "pad:leftx-"})) {
      seek(run_.world().tick - kSeekTicks);
    } else if (is_any(name, {"key:Right", "pad:dpright", "pad:leftx+"})) {
      seek(run_.world().tick + kSeekTicks);
    } else if (!input.pressed) {
      return;
    } else if (is_any(name, {"key:Space", "key:Return", "key:P", "pad:a", "pad:start"})) {
      play_or_pause();
    } else if (is_any(name, {"key:Up", "pad:dpup", "key:Down", "pad:dpdown"})) {
      speed_ = std::clamp(speed_ + (is_any(name, {"key:Up", "pad:dpup"}) ? 1 : -1), 0,
                          static_cast<int>(kReplaySpeeds.size()) - 1);
    } else if (is_any(name, {"key:Tab", "pad:rightshoulder", "pad:leftshoulder"})) {
      run_.followed =
          static_cast<int>(stepped(run_.followed, name == "pad:leftshoulder" ? -1 : 1, run_.world().cars.size()));
      shown_.presenter->cut();
    } else if (is_any(name, {"key:Home", "pad:back"})) {
      seek(0);
    } else if (const std::optional<Action> action = pressed_action(input, settings_)) {
      change_camera(*action);
    }
  }

  // The trackside cameras come after the last of the player's own views.
  void change_camera(Action action) {
    const bool last_view = static_cast<std::size_t>(settings_.view) + 1 == view::kViewNames.size();
    if (action == Action::next_view) run_.seen_from_trackside = last_view && !run_.seen_from_trackside;
    if (action != Action::next_view || !run_.seen_from_trackside) adjust_camera(settings_, action);
  }

  void click(draw::Point pixel) {
    if (bar_px_.contains(pixel)) {
      seek(std::llround((pixel.x - bar_px_.x) / bar_px_.width * run_.playback().length_ticks()));
    } else if (panel_px_.contains(pixel)) {
      play_or_pause();
    }
  }

  void play_or_pause() {
    paused_ = !paused_ && !run_.over();
    if (run_.over()) seek(0);
  }

  void seek(std::int64_t tick) {
    run_.seek(tick);
    shown_.presenter->cut();
  }

  void leave() {
    shown_.presenter->cut();
    exits_.leave();
  }

  Settings& settings_;
  Feedback& feedback_;
  ReplayRun& run_;
  ShownRun shown_;
  ReplayExits exits_;
  int speed_ = kNormalSpeed;
  bool paused_ = false;
  bool by_mouse_ = false;  // then buttons stand in place of the keys' names
  Buttons buttons_;
  draw::Rect bar_px_;
  draw::Rect panel_px_;
};

}  // namespace

std::unique_ptr<Screen> make_replay_screen(ScreenStack& screens, Settings& settings, Feedback& feedback,
                                           std::shared_ptr<ReplayRun> run, std::shared_ptr<Presenter> presenter,
                                           ReplayExits exits) {
  return std::make_unique<ReplayScreen>(screens, settings, feedback, std::move(run), std::move(presenter),
                                        std::move(exits));
}

}  // namespace ortholap::app
