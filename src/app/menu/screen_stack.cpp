#include "app/menu/screen_stack.hpp"

#include <algorithm>
#include <exception>
#include <iterator>
#include <utility>

#include "io/warn.hpp"

namespace ortholap::app {
namespace {

constexpr double kNoticeS = 8.0;

}  // namespace

void ScreenStack::open(std::unique_ptr<Screen> screen) {
  screens_.push_back(std::move(screen));
  note_new_top();
}

void ScreenStack::close_top() {
  closed_.push_back(std::move(screens_.back()));
  screens_.pop_back();
  note_new_top();
  top().resume();
}

void ScreenStack::replace_all(std::unique_ptr<Screen> screen) {
  std::move(screens_.begin(), screens_.end(), std::back_inserter(closed_));
  screens_.clear();
  open(std::move(screen));
}

void ScreenStack::note_new_top() {
  drop_error();
  stale_ = true;
  if (on_new_top) on_new_top();
}

void ScreenStack::notify(std::string message) {
  notice_ = std::move(message);
  notice_left_s_ = kNoticeS;
  notice_is_error_ = false;
  stale_ = true;
}

void ScreenStack::copy_text(const std::string& text) const {
  if (on_copy_text) on_copy_text(text);
}

void ScreenStack::hand_over(const std::filesystem::path& file) {
  if (on_download) on_download(file);
  notify(on_download ? "Downloaded as " + file.filename().string() : "Saved as " + file.string());
}

void ScreenStack::pick_file() const {
  if (on_pick_file) on_pick_file();
}

void ScreenStack::drop_error() {
  if (notice_is_error_) notify("");
}

void ScreenStack::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    io::warn(error.what());
    notify(error.what());
    notice_is_error_ = true;
  }
}

void ScreenStack::take(const Input& input) {
  if (input.pressed || input.kind == Input::Kind::text) drop_error();
  attempt([&] {
    if (on_any_screen && !top().wants_text() && !top().wants_every_key() && on_any_screen(input)) return;
    input.kind == Input::Kind::dropped_file&& on_file_dropped ? on_file_dropped(input.name) : top().take(input);
  });
}

bool ScreenStack::update(double elapsed_s) {
  const bool moving = top().update(elapsed_s);
  closed_.clear();
  notice_left_s_ -= elapsed_s;
  if (!notice_.empty() && notice_left_s_ < 0.0) notify("");
  return moving;
}

const ShownRun* ScreenStack::nearest_run() const {
  const auto screen =
      std::find_if(screens_.rbegin(), screens_.rend(), [](const auto& each) { return each->shown_run() != nullptr; });
  return screen == screens_.rend() ? nullptr : (*screen)->shown_run();
}

bool ScreenStack::take_staleness() { return std::exchange(stale_, false); }

}  // namespace ortholap::app
