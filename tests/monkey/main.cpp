// Plays the whole game at random, in a home of its own, and fails on a crash, an escaped exception or a hang.
// usage: ortholap-monkey SECONDS SEED [FOLDER]   FOLDER gets a picture of each kind of screen
#include <cxxabi.h>
#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>
#include <numbers>

#include "app/launch/game.hpp"
#include "io/files.hpp"
#include "io/folders.hpp"
#include "monkey/hands.hpp"
#include "support/sandbox.hpp"
#include "tile_server/tile_server.hpp"

namespace ortholap::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr unsigned kHangS = 60;
constexpr std::chrono::seconds kLongestRace{60};
constexpr int kGesturesInARound = 150;  // then the game is closed, and opens again on what it saved

// The settings can choose any source, so every one of them is pointed at loopback.
Json sources_on(const TileServer& server) {
  const Json shipped = Json::parse(io::read_file(source_dir() / "sources.json", io::kMebibyte));
  Json sources = Json::array();
  for (const Json& source : shipped["sources"])
    sources.push_back({{"id", source["id"]}, {"url", server.origin() + "/none/{z}/{x}/{y}"}});
  return {{"version", 1}, {"sources", sources}, {"place_search", {{"url", server.origin() + "/api?q={text}"}}}};
}

TileReply answer(const TileRequest& request) {
  if (!request.target.starts_with("/api")) return {.status = 404};
  return {.body = R"({"features": [{"geometry": {"type": "Point", "coordinates": [7.4215, 43.7345]},
                                    "properties": {"name": "Monaco"}}]})"};
}

// 300 m round, so that random hands finish laps and races.
Json ring_course() {
  Json line = Json::array();
  for (int i = 0; i < 24; ++i) {
    const double angle_rad = i * std::numbers::pi / 12.0;
    line.push_back({-0.00043 * std::cos(angle_rad), 10.0 + 0.00043 * std::sin(angle_rad)});
  }
  return {{"version", 1},
          {"name", "Ring"},
          {"grid", {{"lat", -0.00043}, {"lng", 10.0}, {"heading", 90}}},
          {"centreline", line}};
}

void move_into(const Sandbox& home, const TileServer& server) {
  for (const auto& [name, value] : home.environment) setenv(name.c_str(), value.c_str(), 1);
  setenv("SDL_VIDEODRIVER", "dummy", 1);
  setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
  home.write("config/ortholap/sources.json", sources_on(server).dump());
  home.write("data/ortholap/courses/ring.json", ring_course().dump());
  home.write("config/ortholap/settings.json", R"({"version": 1, "course": "ring", "rivals": 3, "race_laps": 1})");
  fs::current_path(home.dir());
}

// Each fixture but an export of everything, which could bring other sources.
std::vector<std::string> files_to_drop(const Sandbox& home) {
  std::vector<std::string> files{home / "absent", home.dir()};
  for (const fs::directory_entry& fixture : fs::directory_iterator(source_dir() / "tests/fixtures")) {
    if (fixture.is_regular_file() && fixture.path().extension() != ".ortholap") files.push_back(fixture.path());
  }
  return files;
}

app::Options options_of_round(unsigned round, const Sandbox& home) {
  app::Options options;
  options.size = draw::Size{640, 360};
  options.renderer = render::Renderer::cpu;
  options.cache_dir = home / "cache";
  if (const auto data = reference_data_dir()) options.map = *data / "map/monaco-openmaptiles-2025.mbtiles";
  if (round % 4 == 3) {
    options.course = "ring";
    options.rivals = 3 * static_cast<int>(round / 4 % 2);
    options.laps = 1;
    if (options.rivals > 0) options.assists = sim::Assists::full;
    if (round % 16 == 3) options.players = 2;
  }
  return options;
}

std::string kind_of(const app::Screen& screen) {
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(typeid(screen).name(), nullptr, nullptr, nullptr), std::free);
  const std::string whole = name.get();
  return whole.substr(whole.rfind(':') + 1);
}

void play(double seconds, unsigned seed, const fs::path& pictures) {
  const TileServer server({.script = answer});
  const Sandbox home;
  move_into(home, server);
  std::map<std::string, int> frames_on;
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  for (unsigned round = seed; std::chrono::steady_clock::now() < end; ++round) {
    fmt::print(stderr, "seed {}\n", round);
    const app::Options options = options_of_round(round, home);
    app::SettingsStore settings(io::settings_file());
    app::FrameStats frames;
    app::Game game(options, settings, frames);
    const auto next_frame = [&] {
      alarm(kHangS);
      if (game.over()) return;
      game.frame();
      const std::string kind = kind_of(game.top_screen());
      if (++frames_on[kind] == 5 && !pictures.empty()) game.capture().save_png(pictures / (kind + ".png"));
    };
    Hands hands(round, files_to_drop(home), next_frame);
    // Random hands seldom finish a race, and so would miss the podium and the results.
    if (options.rivals > 0) {
      const auto give_up = std::chrono::steady_clock::now() + kLongestRace;
      hands.lap_to_the_left([&] {
        return game.over() || kind_of(game.top_screen()) == "Podium" || std::chrono::steady_clock::now() > give_up;
      });
    }
    hands.choose_a_row();
    for (int gesture = 0; gesture < kGesturesInARound && !game.over(); ++gesture) hands.act();
    game.finish();
  }
  alarm(0);
  for (const auto& [kind, count] : frames_on) fmt::print("{:>9} frames on {}\n", count, kind);
}

}  // namespace
}  // namespace ortholap::test

// NOLINTNEXTLINE(bugprone-exception-escape): one that escapes the game is a finding, and ends with its stack intact
int main(int argc, char** argv) {
  if (argc < 3) return 2;
  ortholap::test::play(std::stod(argv[1]), std::stoul(argv[2]), argc > 3 ? std::filesystem::absolute(argv[3]) : "");
}
