#include "app/launch/launch.hpp"

#include "app/launch/headless.hpp"
#include "app/launch/options.hpp"
#include "app/launch/stop_signal.hpp"
#include "app/screens/first_screen.hpp"
#include "app/settings/settings_store.hpp"
#include "app/window/game.hpp"
#include "io/folders.hpp"

namespace ortholap::app {

int launch(int argc, const char* const* argv) {
  FrameStats frames;  // first, since it times the start
  Options options;
  cli::Command command("ortholap", "Top-down driving on real maps, at true scale and true speed.");
  declare_options(command, options);
  return command.run(argc, argv, [&] {
    complete_options(options);
    catch_stop_signals();
    SettingsStore settings(io::settings_file());
    if (options.headless) {
      run_headless(options, settings.values(), frames);
    } else {
      Game game(options, settings, frames);
      open_first_screen(game);
      game.run();
    }
    return 0;
  });
}

}  // namespace ortholap::app
