#pragma once

#include <deque>
#include <optional>
#include <string>

#include "app/input/seats.hpp"
#include "app/menu/screen_stack.hpp"
#include "app/play/feedback.hpp"
#include "app/play/frame_stats.hpp"
#include "app/request/options.hpp"
#include "app/window/page_link.hpp"
#include "app/window/speaker.hpp"
#include "app/window/window.hpp"

namespace ortholap::app {

// The window's side of a frame: input in, picture and sound out. Whoever calls it does the waiting between frames.
class FrameLoop {
 public:
  // Opens the window. Throws io::WorkError.
  FrameLoop(const Options& options, Settings& settings, ScreenStack& screens, Seats& seats, Feedback& feedback,
            FrameStats& frames);
  FrameLoop(const FrameLoop&) = delete;
  FrameLoop& operator=(const FrameLoop&) = delete;
  ~FrameLoop();

  // Plays one frame, and waits for nothing. Returns the frames a second at which it would like the next.
  double frame();
  draw::Canvas capture();

 private:
  bool play(Clock::time_point start, double elapsed_s);
  void take(const Input& input);
  void follow_settings();
  void start_devices();
  void draw(double elapsed_s);

  const Options& options_;
  Settings& settings_;
  ScreenStack& screens_;
  Seats& seats_;
  Feedback& feedback_;
  FrameStats& frames_;
  std::optional<PageLink> page_;
  Window window_;
  std::optional<Speaker> speaker_;

  std::deque<Input> inputs_;
  Clock::time_point last_start_ = Clock::now();
  Clock::time_point last_drawn_;
  std::string composition_;
  std::optional<draw::Rect> text_field_;  // as last drawn, in shares of the frame
  const Screen* touched_ = nullptr;       // where the last finger landed; only compared
  bool touch_ = false;                    // a finger was used last
  bool statistics_shown_ = false;
  bool stale_ = true;  // the picture on the screen is out of date
};

}  // namespace ortholap::app
