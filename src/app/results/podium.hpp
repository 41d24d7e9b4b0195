#pragma once

#include <memory>

#include "app/menu/screen_stack.hpp"
#include "app/results/ceremony.hpp"

namespace ortholap::app {

// The first three on their steps. A player's win brings gold and confetti, and a defeat neither.
std::unique_ptr<Screen> make_podium(ScreenStack& screens, Ceremony ceremony, bool reduce_motion);

}  // namespace ortholap::app
