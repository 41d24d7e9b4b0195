#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/input/controls.hpp"
#include "app/launch/options.hpp"
#include "app/play/frame_stats.hpp"
#include "app/settings/settings_store.hpp"
#include "app/window/screen.hpp"
#include "app/window/speaker.hpp"
#include "app/window/window.hpp"
#include "course/catalogue.hpp"

namespace ortholap::app {

// The game in a window: the frame loop, and what its screens share.
class Game {
 public:
  Game(Options options, SettingsStore& store, FrameStats& frames);

  // Opens the window, plays until the player or the options end it, and writes the run's files.
  void run();

  Options& options() { return options_; }
  Settings& settings() { return store_.values(); }
  Controls& controls() { return controls_; }
  const course::Catalogue& catalogue();

  // A closed screen lives until the end of the frame, so it may close itself.
  void open(std::unique_ptr<Screen> screen);
  void close_top();
  void replace_all(std::unique_ptr<Screen> screen);
  void quit() { quitting_ = true; }

  // Does the work, and tells the player if it throws.
  void attempt(const std::function<void()>& work);
  void notify(std::string message);

  // Runs the ticks that are due, with their sound and rumble.
  void advance(const Show& show, double elapsed_s, bool rumble);
  void rest_sound() { mixer_.rest(); }
  // The view and zoom keys; it ignores any other action.
  void adjust_camera(Action action);

 private:
  bool play_frame(Clock::time_point start, double elapsed_s);
  void take(const Input& input);
  void follow_settings();
  void note_new_top();
  const Show* nearest_show() const;
  draw::Canvas& draw(double elapsed_s);
  void finish();

  Options options_;
  SettingsStore& store_;
  FrameStats& frames_;
  Controls controls_;
  audio::Mixer mixer_;
  std::optional<course::Catalogue> catalogue_;
  std::optional<Window> window_;
  std::optional<Speaker> speaker_;

  std::vector<std::unique_ptr<Screen>> screens_;
  std::vector<std::unique_ptr<Screen>> closed_;
  Show reported_show_;  // the last drive; with none, the first replay
  std::string notice_;
  Clock::time_point notice_until_;
  Clock::time_point last_drawn_;
  bool statistics_shown_ = false;
  bool stale_ = true;  // the picture on the screen is out of date
  bool quitting_ = false;
};

}  // namespace ortholap::app
