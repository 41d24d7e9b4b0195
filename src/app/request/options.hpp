#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/command.hpp"
#include "render/display.hpp"
#include "sim/setup.hpp"
#include "view/camera/camera.hpp"

namespace ortholap::challenge {
struct Challenge;
}

namespace ortholap::app {

inline constexpr int kMaxLaps = 1000;

// What the command line and the query asked for. Nothing changes it once it is parsed.
struct Options {
  std::optional<std::string> course_or_query;
  std::optional<std::string> course;
  bool course_from_query = false;  // then it may name no file

  std::optional<geo::Wpos> at;
  std::optional<double> heading_deg;
  std::optional<sim::Start> start;
  std::optional<sim::Limits> limits;
  std::optional<int> laps;
  std::optional<int> rivals;
  std::optional<std::uint64_t> seed;
  std::optional<std::string> car;
  std::optional<view::View> view;
  std::optional<std::string> practice;
  std::optional<sim::Weather> weather;
  std::optional<double> wear;
  std::optional<sim::Compound> tyres;
  std::optional<std::string> daily;  // a date
  std::shared_ptr<const challenge::Challenge> challenge;

  std::optional<int> players;
  std::optional<double> seconds;
  bool autopilot = false;
  std::optional<double> cruise_kmh;
  std::optional<int> difficulty;
  bool damage = false;
  std::optional<sim::Assists> assists;
  std::optional<std::string> record_file;
  std::optional<std::string> replay_file;
  std::optional<std::string> ghost_file;

  std::optional<std::string> tiles;
  std::optional<std::string> map;
  std::optional<std::string> terrain;
  std::optional<int> max_zoom;
  std::optional<std::string> cache_dir;
  bool offline = false;

  std::optional<double> metres_per_pixel;
  std::optional<draw::Size> size;
  render::Renderer renderer = render::Renderer::automatic;
  std::optional<int> frames_per_second;
  bool paint = true;
  bool hud = true;
  bool headless = false;
  bool fast = false;
  std::optional<std::string> screenshot_file;
  std::optional<std::string> report_file;
};

// Otherwise the window opens on the menu.
inline bool names_a_run(const Options& options) {
  return options.course || options.at || options.replay_file || options.practice || options.daily;
}

// A script is waiting for the run to end, so nothing may wait for a key.
inline bool is_scripted(const Options& options) {
  return options.seconds || options.autopilot || options.cruise_kmh ||
         ((options.laps || options.replay_file) && (options.report_file || options.screenshot_file));
}

inline constexpr draw::Size kDefaultSize{1280, 720};

// An option that only sets up play, and so may also come from a stranger's query.
struct PlayOption {
  std::string_view key;
  std::string_view shape;
  std::string_view help;
  void (*take)(Options& options, std::string_view value);                 // leaves a value that is already there
  void (*take_flag)(Options& options, std::string_view value) = nullptr;  // where the flag may also name a file
};
std::span<const PlayOption> play_options();

void declare_options(cli::Command& command, Options& options);
// After parsing: takes the first argument as a course or a query, and refuses options that do not go together.
void complete_options(Options& options);

}  // namespace ortholap::app
