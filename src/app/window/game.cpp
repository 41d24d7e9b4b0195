#include "app/window/game.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/launch/choices.hpp"
#include "app/launch/outputs.hpp"
#include "app/launch/stop_signal.hpp"
#include "app/menu/row_list.hpp"
#include "app/window/overlays.hpp"
#include "io/warn.hpp"

namespace ortholap::app {
namespace {

constexpr double kLongestFrameS = 0.1;  // after a stall the game goes on from where it was, not from far ahead
constexpr double kStillFramesPerSecond = 60.0;
constexpr auto kLoadingRedraw = std::chrono::milliseconds(400);  // of a paused picture whose tiles still arrive
constexpr auto kNoticeTime = std::chrono::seconds(8);
constexpr double kZoomStep = 1.189207115;  // four presses double the scale

}  // namespace

Game::Game(Options options, SettingsStore& store, FrameStats& frames)
    : options_(std::move(options)), store_(store), frames_(frames), controls_(store.values()) {}

const course::Catalogue& Game::catalogue() {
  if (!catalogue_) catalogue_ = open_catalogue();
  return *catalogue_;
}

void Game::run() {
  window_.emplace(options_.size.value_or(kDefaultSize), settings().full_screen, options_.renderer);
  FramePacer pacer;
  for (Clock::time_point last_start = Clock::now(); !quitting_ && !stop_requested();) {
    const Clock::time_point start = Clock::now();
    const bool moving =
        play_frame(start, std::min(seconds_between(std::exchange(last_start, start), start), kLongestFrameS));
    if (!speaker_) {
      speaker_.emplace(mixer_);
      window_->start_pads();
    }
    pacer.wait(moving ? options_.frames_per_second.value_or(std::lround(window_->refresh_rate_hz()))
                      : kStillFramesPerSecond);
  }
  finish();
}

// A still picture is not drawn again, which is what keeps a menu from using the processor.
bool Game::play_frame(Clock::time_point start, double elapsed_s) {
  for (const Input& input : window_->poll()) take(input);
  const bool moving = screens_.back()->update(elapsed_s);
  closed_.clear();
  follow_settings();

  const Show* show = nearest_show();
  const bool loading =
      show != nullptr && start > last_drawn_ + kLoadingRedraw && !show->presenter->ground_state().settled;
  if (!std::exchange(stale_, false) && !moving && !loading) return false;

  draw(moving ? elapsed_s : 0.0);
  window_->display().finish_frame();
  const Clock::time_point before_present = Clock::now();
  window_->display().present();
  const bool present_waits = window_->display().renderer() == view::Renderer::gpu;  // for the screen, which is not work
  frames_.add(seconds_between(start, present_waits ? before_present : Clock::now()) * 1000.0,
              show != nullptr ? show->presenter->ground_state() : view::GroundState{});
  last_drawn_ = start;
  return moving;
}

void Game::take(const Input& input) {
  controls_.take(input, window_->display().size());
  stale_ = stale_ || input.matters_to_menus();
  Screen& top = *screens_.back();
  const std::optional<Action> action = top.wants_every_key() ? std::nullopt : pressed_action(input, settings());
  if (input.kind == Input::Kind::quit) {
    quit();
  } else if (action == Action::full_screen) {
    settings().full_screen = !settings().full_screen;
  } else if (action == Action::show_statistics) {
    statistics_shown_ = !statistics_shown_;
  } else {
    attempt([&] { top.take(input); });
    // The button that leaves a menu is also the reverse, or the mouse's brake.
    if (is_back(input) && screens_.back().get() != &top) controls_.let_go(input.name);
  }
}

void Game::follow_settings() {
  store_.save_changes();
  for (std::string& message : store_.take_messages()) notify(std::move(message));
  if (!notice_.empty() && Clock::now() > notice_until_) notify("");
  mixer_.set_volumes(
      {settings().engine_volume / 100.0, settings().effects_volume / 100.0, settings().music_volume / 100.0});
  window_->set_full_screen(settings().full_screen);
  window_->set_typing(screens_.back()->wants_text());
  window_->show_pointer(screens_.back()->wants_pointer());
}

const Show* Game::nearest_show() const {
  const auto screen =
      std::find_if(screens_.rbegin(), screens_.rend(), [](const auto& each) { return each->show() != nullptr; });
  return screen == screens_.rend() ? nullptr : (*screen)->show();
}

draw::Canvas& Game::draw(double elapsed_s) {
  view::Display& display = window_->display();
  const Show* show = nearest_show();
  Look look = look_for(options_, settings(), display.size());
  look.hud = look.hud && show == screens_.back()->show();
  if (show != nullptr) show->presenter->aim(*show->run, look, elapsed_s);
  draw::Canvas& canvas =
      show != nullptr ? show->presenter->draw(display, *show->run, look) : display.begin_frame(nullptr);
  screens_.back()->draw(canvas);
  if (!notice_.empty()) draw_notice(canvas, notice_);
  if (statistics_shown_)
    draw_statistics(canvas, frames_, display.renderer(), show != nullptr ? show->presenter.get() : nullptr);
  return canvas;
}

void Game::finish() {
  speaker_.reset();
  std::optional<draw::Canvas> last_frame;
  if (options_.screenshot_file) {
    draw(0.0);
    last_frame = window_->display().capture();
  }
  write_outputs(options_, {reported_show_.run.get(), reported_show_.presenter.get(), frames_,
                           last_frame ? &*last_frame : nullptr});
}

void Game::open(std::unique_ptr<Screen> screen) {
  const Show* show = screen->show();
  if (show != nullptr && (!reported_show_.run || dynamic_cast<Drive*>(show->run.get()) != nullptr))
    reported_show_ = *show;
  screens_.push_back(std::move(screen));
  note_new_top();
}

void Game::close_top() {
  closed_.push_back(std::move(screens_.back()));
  screens_.pop_back();
  note_new_top();
  screens_.back()->resume();
}

void Game::replace_all(std::unique_ptr<Screen> screen) {
  std::move(screens_.begin(), screens_.end(), std::back_inserter(closed_));
  screens_.clear();
  open(std::move(screen));
}

void Game::note_new_top() {
  mixer_.rest();
  controls_.forget_taps();
  stale_ = true;
}

void Game::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    io::warn(error.what());
    notify(error.what());
  }
}

void Game::notify(std::string message) {
  notice_ = std::move(message);
  notice_until_ = Clock::now() + kNoticeTime;
  stale_ = true;
}

void Game::advance(const Show& show, double elapsed_s, bool rumble) {
  show.run->advance(elapsed_s, [&](const sim::World& world, std::span<const sim::Event> events) {
    show.presenter->observe(world, events);
    mixer_.observe(world, events, show.run->followed);
    if (rumble && settings().rumble && window_->pads()) window_->pads()->rumble(world, events);
  });
}

void Game::adjust_camera(Action action) {
  if (action == Action::next_view) {
    const auto present = static_cast<std::size_t>(std::exchange(options_.view, std::nullopt).value_or(settings().view));
    settings().view = static_cast<view::View>((present + 1) % view::kViewNames.size());
  } else if (action == Action::zoom_in || action == Action::zoom_out) {
    const double steps = std::round(std::log(settings().zoom_percent / 100.0) / std::log(kZoomStep));
    const double zoom = std::pow(kZoomStep, steps + (action == Action::zoom_in ? 1.0 : -1.0));
    settings().zoom_percent = std::clamp(static_cast<int>(std::lround(zoom * 100.0)), kMinZoomPercent, kMaxZoomPercent);
  }
}

}  // namespace ortholap::app
