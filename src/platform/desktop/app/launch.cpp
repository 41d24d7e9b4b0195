#include "app/launch/launch.hpp"

#include "app/launch/game.hpp"
#include "app/launch/headless.hpp"
#include "app/launch/stop_signal.hpp"
#include "app/request/options.hpp"
#include "app/settings/settings_store.hpp"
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
      for (FramePacer pacer; !game.over() && !stop_requested();) pacer.wait(game.frame());
      game.finish();
    }
    return 0;
  });
}

}  // namespace ortholap::app
