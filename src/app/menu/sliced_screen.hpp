#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/menu/screen_stack.hpp"

namespace ortholap::app {

struct SlicedWork {
  std::string title;
  std::function<bool()> step;  // well under a millisecond of it; false once there is none left
  std::function<double()> share_done;
  std::function<void()> then;
  bool can_cancel = true;
};

// Does long work on the frame's own thread, a part of each frame, so the work may change what is shown beneath. Then it
// closes, and calls `then` or tells what was thrown.
std::unique_ptr<Screen> make_sliced_screen(ScreenStack& screens, SlicedWork work);

}  // namespace ortholap::app
