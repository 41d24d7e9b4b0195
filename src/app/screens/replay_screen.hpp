#pragma once

#include <memory>

#include "app/play/replay_run.hpp"
#include "app/window/game.hpp"

namespace ortholap::app {

enum class ReplayExit { back, to_menu };

// The replay viewer. It makes a presenter of its own when given none.
std::unique_ptr<Screen> make_replay_screen(Game& game, std::shared_ptr<ReplayRun> run,
                                           std::shared_ptr<Presenter> presenter, ReplayExit exit);

}  // namespace ortholap::app
