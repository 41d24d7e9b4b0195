#pragma once

#include "app/window/game.hpp"

namespace ortholap::app {

// The controls at a glance. Any key closes it.
std::unique_ptr<Screen> make_controls_card(Game& game);

}  // namespace ortholap::app
