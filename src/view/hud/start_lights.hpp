#pragma once

#include "view/hud/pen.hpp"

namespace ortholap::view {

// Top centre, before a race: five lights that come on one by one, and go out for the start.
class StartLights {
 public:
  void draw(const HudFrame& frame);

 private:
  Panel panel_;
};

}  // namespace ortholap::view
