#include "app/window/frame_loop.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/menu/row_list.hpp"
#include "app/play/players.hpp"
#include "app/play/prepare.hpp"
#include "app/screens/touch_controls.hpp"
#include "app/settings/key_labels.hpp"
#include "app/window/overlays.hpp"
#include "io/warn.hpp"
#include "jobs/executor.hpp"
#include "platform/page.hpp"

namespace ortholap::app {
namespace {

constexpr double kLongestFrameS = 0.1;  // after a stall the game goes on from where it was, not from far ahead
constexpr double kStillFramesPerSecond = 60.0;
constexpr auto kLoadingRedraw = std::chrono::milliseconds(400);  // of a paused picture whose tiles still arrive

}  // namespace

FrameLoop::FrameLoop(const Options& options, Settings& settings, ScreenStack& screens, Seats& seats, Feedback& feedback,
                     FrameStats& frames)
    : options_(options),
      settings_(settings),
      screens_(screens),
      seats_(seats),
      feedback_(feedback),
      frames_(frames),
      page_(platform::has_page() ? std::make_optional<PageLink>(screens, settings) : std::nullopt),
      window_(options.size.value_or(kDefaultSize), settings.full_screen, options.renderer) {
  if (!std::exchange(settings.keys_by_position, true))
    settings.bindings = with_keys_by_position(settings.bindings, find_key_in_layout);
  if (!page_) screens_.on_copy_text = [](const std::string& text) { SDL_SetClipboardText(text.c_str()); };
}

FrameLoop::~FrameLoop() { feedback_.rumble = nullptr; }

double FrameLoop::frame() {
  const Clock::time_point start = Clock::now();
  const bool moving = play(start, std::min(seconds_between(std::exchange(last_start_, start), start), kLongestFrameS));
  if (page_) page_->show_state(text_field_);
  if (!speaker_) start_devices();
  if (!moving) return kStillFramesPerSecond;
  return options_.frames_per_second ? *options_.frames_per_second : std::round(window_.refresh_rate_hz());
}

// They are slow to find, so they wait until the first frame is up.
void FrameLoop::start_devices() {
  speaker_.emplace(feedback_.mixer);
  window_.start_pads();
  feedback_.rumble = [this](const sim::World& world, std::span<const sim::Event> events) {
    if (!settings_.rumble) return;
    const std::vector<int> cars = human_cars(world.setup);
    for (int player = 0; player < std::ssize(cars); ++player) {
      const std::optional<int> pad = cars.size() > 1 ? seats_.pad_of(player) : std::nullopt;
      if (pad || cars.size() == 1) window_.pads()->rumble(world, events, cars[player], pad);
    }
  };
}

// A still picture is not drawn again, which is what keeps a menu from using the processor.
bool FrameLoop::play(Clock::time_point start, double elapsed_s) {
  // Before the input, so that a screen which waits for a long job is drawn before that begins.
  jobs::Executor::current().run_ready(kInlineJobsPerFrameS);
  for (Input& input : page_ ? page_->poll(touch_) : std::vector<Input>{}) inputs_.push_back(std::move(input));
  for (Input& input : window_.poll()) inputs_.push_back(std::move(input));
  for (; !inputs_.empty() && !screens_.top().defers_input(); inputs_.pop_front()) take(inputs_.front());
  const bool moving = screens_.update(elapsed_s);
  follow_settings();

  const ShownRun* shown = screens_.nearest_run();
  const bool loading =
      shown != nullptr && start > last_drawn_ + kLoadingRedraw && !shown->presenter->ground_state().settled;
  stale_ = screens_.take_staleness() || stale_;
  if (!std::exchange(stale_, false) && !moving && !loading) return false;

  render::Display& display = window_.display();
  draw(moving ? elapsed_s : 0.0);
  display.finish_frame();
  const Clock::time_point before_present = Clock::now();
  display.present();
  const bool present_waits = display.renderer() == render::Renderer::gpu;  // for the screen, which is not work
  frames_.add(seconds_between(start, present_waits ? before_present : Clock::now()) * 1000.0,
              shown != nullptr ? shown->presenter->ground_state() : view::GroundState{}, display.cost());
  if (const std::string notice = display.take_notice(); !notice.empty()) {
    io::warn(notice);
    screens_.notify(notice);
  }
  last_drawn_ = start;
  return moving;
}

void FrameLoop::take(const Input& input) {
  seats_.take(input, window_.display().size());
  stale_ = stale_ || input.matters_to_menus();
  if (input.kind == Input::Kind::finger) touch_ = true;
  if (input.pressed && input.touch == Input::Touch::none && !screens_.top().wants_text()) touch_ = false;
  if (input.pressed) settings_.bindings.pad_in_use = device_of(input.name) == "pad";
  if (input.kind == Input::Kind::text) composition_.clear();
  if (input.kind == Input::Kind::composition) composition_ = input.name;
  // While an input method composes, Enter, Esc and the arrows are its own.
  if (input.kind == Input::Kind::composition || (!composition_.empty() && device_of(input.name) == "key")) return;
  const Screen& top = screens_.top();
  // A finger that has opened a screen must not also tap it, as it lifts.
  if (input.kind == Input::Kind::finger && input.touch_began) touched_ = &top;
  if (input.touch != Input::Touch::none && touched_ != &top) return;
  const std::optional<Action> action = top.wants_every_key() ? std::nullopt : pressed_action(input, settings_);
  if (input.kind == Input::Kind::quit) {
    if (!page_) screens_.quit();
  } else if (action == Action::full_screen) {
    settings_.full_screen = !settings_.full_screen;
  } else if (action == Action::show_statistics) {
    statistics_shown_ = !statistics_shown_;
  } else {
    screens_.take(input);
    // The button that leaves a menu is also the reverse, or the mouse's brake.
    if (is_back(input) && &screens_.top() != &top) seats_.let_go(input.name);
  }
}

void FrameLoop::follow_settings() {
  feedback_.mixer.set_volumes(
      {settings_.engine_volume / 100.0, settings_.effects_volume / 100.0, settings_.music_volume / 100.0});
  if (!page_) window_.set_full_screen(settings_.full_screen);
  window_.set_typing(screens_.top().wants_text());
  if (!screens_.top().wants_text()) composition_.clear();
  window_.show_pointer(screens_.top().wants_pointer());
}

void FrameLoop::draw(double elapsed_s) {
  render::Display& display = window_.display();
  const render::DrawList* backdrop = screens_.top().backdrop(display.size());
  const ShownRun* shown = backdrop != nullptr ? nullptr : screens_.nearest_run();
  PictureOptions picture = picture_options(options_, settings_, display.size());
  picture.viewing = {window_.pixels_per_point(), settings_.size_percent / 100.0, touch_, settings_.bindings.pad_in_use};
  if (touch_) {
    picture.recover_key = touch_label(Action::recover);
    picture.pit_key = touch_label(Action::pit_call);
    picture.keys = {};
  }
  picture.hud = picture.hud && shown == screens_.top().shown_run();
  if (shown != nullptr) shown->presenter->aim(*shown->run, picture, elapsed_s);
  draw::Canvas& canvas = shown != nullptr ? shown->presenter->draw(display, *shown->run, picture)
                                          : display.begin_frame({&backdrop, backdrop != nullptr ? 1U : 0U});
  canvas.viewing = picture.viewing;
  canvas.text_spot = {};
  screens_.top().draw(canvas);
  text_field_.reset();
  if (canvas.text_spot.caret.height > 0.0) {
    const draw::Rect field = canvas.text_spot.field;
    const draw::Rect whole = canvas.bounds();
    text_field_ = {field.x / whole.width, field.y / whole.height, field.width / whole.width,
                   field.height / whole.height};
    window_.place_candidates(canvas.text_spot.caret);
    if (!composition_.empty()) draw_composition(canvas, composition_);
  }
  if (!screens_.notice().empty()) draw_notice(canvas, screens_.notice());
  if (statistics_shown_)
    draw_statistics(canvas, frames_, display.renderer(), shown != nullptr ? shown->presenter.get() : nullptr);
}

draw::Canvas FrameLoop::capture() {
  draw(0.0);
  return window_.display().capture();
}

}  // namespace ortholap::app
