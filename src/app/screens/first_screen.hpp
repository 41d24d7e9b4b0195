#pragma once

#include "app/window/game.hpp"

namespace ortholap::app {

// The replay or the drive that the options name, or else the menu. Throws io::InputError.
void open_first_screen(Game& game);

}  // namespace ortholap::app
