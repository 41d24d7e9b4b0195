#pragma once

#include <deque>
#include <string>

#include "view/hud/pen.hpp"

namespace ortholap::view {

// Short notices from outside the race, at the top centre. They age by ticks, so a pause keeps them up.
class Toasts {
 public:
  void add(std::string message);
  void tick();
  void draw(const HudFrame& frame);

 private:
  struct Toast {
    std::string message;
    int ticks_left = 0;
    Panel panel;
  };

  std::deque<Toast> toasts_;  // the oldest first
};

}  // namespace ortholap::view
