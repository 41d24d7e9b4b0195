#pragma once

#include "app/play/drive.hpp"
#include "app/window/game.hpp"

namespace ortholap::app {

// Where a lap lost and gained time against its reference.
std::unique_ptr<Screen> make_analysis_screen(Game& game, const Drive::LapPair& laps, const laps::Venue& venue);

}  // namespace ortholap::app
