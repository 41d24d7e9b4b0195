#include "app/launch/launch.hpp"

#include <emscripten/bind.h>

#include <exception>
#include <memory>
#include <string>
#include <vector>

#include "app/launch/game.hpp"
#include "app/request/options.hpp"
#include "app/settings/settings_store.hpp"
#include "io/folders.hpp"
#include "platform/browser/script.hpp"

// The browser calls the frames, so the game outlives launch(). js/frames.js drives it.
namespace ortholap::app {
namespace {

struct PageGame {
  FrameStats frames;  // first, since it times the start
  Options options;
  SettingsStore settings{io::settings_file()};
  std::optional<Game> game;
};

std::unique_ptr<PageGame> running;

void end(int status, const std::string& cause) {
  running.reset();
  emscripten::val::module_property("onEnd")(status, cause);
}

// False once the game is over.
bool play_frame() {
  try {
    running->game->frame();
    if (!running->game->over()) return true;
    running->game->finish();
    end(0, "");
  } catch (const std::exception& error) {
    end(1, error.what());
  }
  return false;
}

// True if it ran out of time, and not of jobs.
bool run_jobs(double budget_s) {
  const Clock::time_point start = Clock::now();
  jobs::Executor::current().run_ready(budget_s);
  return seconds_between(start, Clock::now()) >= budget_s;
}

std::string report() { return running ? running->game->report() : "null"; }

int launch_with(const emscripten::val& arguments) {
  const std::vector<std::string> words = emscripten::vecFromJSArray<std::string>(arguments);
  std::vector<const char*> argv{"ortholap"};
  for (const std::string& word : words) argv.push_back(word.c_str());
  return launch(static_cast<int>(argv.size()), argv.data());
}

EMSCRIPTEN_BINDINGS(launch) {
  emscripten::function("launch", &launch_with);
  emscripten::function("playFrame", &play_frame);
  emscripten::function("runJobs", &run_jobs);
  emscripten::function("report", &report);
}

}  // namespace

int launch(int argc, const char* const* argv) {
  auto made = std::make_unique<PageGame>();
  cli::Command command("ortholap", "");
  declare_options(command, made->options);
  return command.run(argc, argv, [&] {
    complete_options(made->options);
    made->game.emplace(made->options, made->settings, made->frames);
    running = std::move(made);
    return 0;
  });
}

}  // namespace ortholap::app
