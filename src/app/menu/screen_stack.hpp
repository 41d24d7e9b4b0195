#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/menu/screen.hpp"

namespace ortholap::app {

// The open screens, and the one notice over them.
class ScreenStack {
 public:
  // A closed screen lives until the end of the frame, so it may close itself.
  void open(std::unique_ptr<Screen> screen);
  void close_top();
  void replace_all(std::unique_ptr<Screen> screen);
  void quit() { quitting_ = true; }

  // A message for a few seconds.
  void notify(std::string message);
  // Does the work, and tells the player if it throws. That notice goes as soon as they act again, or the screen
  // changes.
  void attempt(const std::function<void()>& work);

  void copy_text(const std::string& text) const;
  // Says where a file was saved for the player. A browser downloads it instead.
  void hand_over(const std::filesystem::path& file);
  bool downloads_files() const { return on_download != nullptr; }
  // Only a browser has a picker. What is chosen there comes as a dropped file.
  bool can_pick_file() const { return on_pick_file != nullptr; }
  void pick_file() const;

  // The rest is for the frame loop.
  void take(const Input& input);
  bool update(double elapsed_s);  // true when the picture has changed

  Screen& top() const { return *screens_.back(); }
  const ShownRun* nearest_run() const;
  const std::string& notice() const { return notice_; }
  bool quitting() const { return quitting_; }
  bool take_staleness();  // whether a screen or the notice has changed since the last call

  std::function<void()> on_new_top;
  std::function<void(const std::string& file)> on_file_dropped;  // whichever screen is on top
  std::function<void(const std::string& text)> on_copy_text;
  std::function<void(const std::filesystem::path& file)> on_download;
  std::function<void()> on_pick_file;
  // For what works on every screen that is not being typed into. True when it has used the input.
  std::function<bool(const Input& input)> on_any_screen;

 private:
  void note_new_top();
  void drop_error();

  std::vector<std::unique_ptr<Screen>> screens_;
  std::vector<std::unique_ptr<Screen>> closed_;
  std::string notice_;
  double notice_left_s_ = 0.0;
  bool notice_is_error_ = false;
  bool stale_ = true;
  bool quitting_ = false;
};

}  // namespace ortholap::app
