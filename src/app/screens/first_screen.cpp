#include "app/screens/first_screen.hpp"

#include "app/launch/choices.hpp"
#include "app/pages/pages.hpp"
#include "app/screens/drive_screen.hpp"
#include "app/screens/replay_screen.hpp"

namespace ortholap::app {

void open_first_screen(Game& game) {
  const Options& options = game.options();
  if (options.replay_file) {
    game.open(make_replay_screen(game, open_replay(options), nullptr, ReplayExit::to_menu));
  } else if (options.course || options.at) {
    start_drive(game, chosen_course(options, game.catalogue()), options);
  } else {
    game.open(make_home_page(game));
  }
}

}  // namespace ortholap::app
