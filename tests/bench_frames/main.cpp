// Runs the real game at 1080p on the cpu back end, against a tile server on loopback, and prints what it reports.

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

#include "cli/command.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "io/json.hpp"
#include "support/sandbox.hpp"
#include "tile_server/archives.hpp"
#include "tile_server/tile_server.hpp"
#include "tiles/archive/archive.hpp"

namespace ortholap::test {
namespace {

using Words = std::vector<std::string>;

constexpr double kLatencyS = 0.1;
constexpr double kAny = 1e12;

struct Options {
  std::string course = "suzuka";
  std::string view = "heading";
  std::optional<std::string> photos;
  std::optional<std::string> seconds;
};

Words operator+(Words a, const Words& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

// Noise makes a JPEG that is larger, and slower to decode, than any real photo.
TileScript photos_for(const Options& options) {
  if (options.photos) return serve_any_of(*options.photos);
  std::minstd_rand random(1);
  const std::string picture =
      jpeg_of(256, [&random](int /*x*/, int /*y*/) { return 0xff405040U + (random() & 0x3f3f3fU); });
  return [picture](const TileRequest& /*request*/) { return TileReply{.body = picture}; };
}

// One run of the game, from an empty cache.
class Run {
 public:
  Run(const Options& options, const Words& more) {
    const Words timed{"/usr/bin/time", "--format=%M", "--output=peak", program_path("ortholap").string()};
    const Outcome outcome = sandbox_.run(timed + more +
                                         Words{"--headless", "--renderer", "cpu", "--size", "1920x1080", "--view",
                                               options.view, "--cache", "cache", "--report", "report.json"});
    if (outcome.status != 0) throw io::WorkError("the game failed: " + outcome.err);
    report_ = io::parse_json(sandbox_.read("report.json"), "report.json");
  }

  double frames(const char* key) const { return report()["frames"][key].number(0.0, kAny); }
  double work_ms(const char* key) const { return report()["frames"]["work_ms"][key].number(0.0, kAny); }
  double distance_km() const { return report()["car"]["odometer_m"].number(0.0, kAny) / 1000.0; }
  double peak_mb() const { return std::stod(sandbox_.read("peak")) * 1024.0 / 1e6; }

 private:
  io::JsonField report() const { return {report_, "report.json"}; }

  Sandbox sandbox_;
  io::Json report_;
};

Words lap_words(const Options& options) {
  return Words{options.course, "--autopilot"} +
         (options.seconds ? Words{"--seconds", *options.seconds} : Words{"--laps", "1"});
}

void print_frames(const std::string& name, const Run& run) {
  fmt::print(
      "{}: {} frames; median {:.2f} ms, p99 {:.2f} ms, max {:.1f} ms; {} over 16.7 ms ({:.3f}%); {} blank, {} blurred; "
      "peak {:.0f} MB\n",
      name, run.frames("count"), run.work_ms("p50"), run.work_ms("p99"), run.work_ms("max"), run.frames("over_budget"),
      100.0 * run.frames("over_budget") / run.frames("count"), run.frames("blank"), run.frames("blurred"),
      run.peak_mb());
}

double late_blur_percent(const Run& opening, const Run& whole) {
  return 100.0 * std::max(whole.frames("blurred") - opening.frames("blurred"), 0.0) /
         (whole.frames("count") - opening.frames("count"));
}

int race(const Options& options, bool with_photos) {
  const TileServer server({.script = photos_for(options), .latency_s = kLatencyS});
  const Words cars{"--rivals", "19", "--tiles", with_photos ? server.url_template() : "paint"};
  print_frames(fmt::format("20 cars, {} view, {}", options.view, with_photos ? "streaming" : "painted ground"),
               Run(options, lap_words(options) + cars));
  return 0;
}

int split_screen(Options options) {
  const TileServer server({.script = photos_for(options), .latency_s = kLatencyS});
  const Words cars{"--players", "2", "--rivals", "18"};
  options.seconds = options.seconds.value_or("60");
  for (const auto& [name, more] : {std::pair{"streaming", Words{"--tiles", server.url_template()}},
                                   {"painted ground", Words{"--tiles", "paint"}},
                                   {"painted ground in the rain", Words{"--tiles", "paint", "--weather", "wet"}}}) {
    print_frames(fmt::format("two players, 20 cars, {} view, {}", options.view, name),
                 Run(options, lap_words(options) + cars + more));
  }
  return 0;
}

int stream(const Options& options) {
  const TileServer server({.script = photos_for(options), .latency_s = kLatencyS});
  const Words flying{"--start", "flying", "--tiles", server.url_template()};
  const Run opening(options, Words{options.course, "--autopilot", "--seconds", "3"} + flying);
  const Run lap(options, lap_words(options) + flying);
  print_frames("flying lap, cold cache", lap);
  fmt::print("  blurred after the first 3 s (less a run of 3 s): {:.2f}%; at most {} requests at once\n",
             late_blur_percent(opening, lap), server.most_at_once());
  return 0;
}

TileScript tiles_from(const std::filesystem::path& file) {
  const std::shared_ptr<const tiles::Archive> archive = tiles::open_archive({.layer = tiles::Layer::map, .path = file});
  return [archive](const TileRequest& request) {
    return TileReply{.body = (request.tile ? archive->read(*request.tile) : std::nullopt).value_or("")};
  };
}

Words map_words(const TileServer& server) {
  return {"--tiles", "paint", "--map", server.origin() + "/{z}/{x}/{y}.pbf"};
}

std::filesystem::path reference_maps() {
  if (!reference_data_dir()) throw io::WorkError("this part needs the reference data in ../shared/data");
  return *reference_data_dir() / "map";
}

int mapped_race(Options options) {
  for (const auto& [course, file] :
       {std::pair{"marina_bay", "circuits/marina_bay"}, {"monaco", "monaco-openmaptiles-2025.mbtiles"}}) {
    options.course = course;
    const TileServer server({.script = tiles_from(reference_maps() / file), .latency_s = kLatencyS});
    const Words race = Words{"--rivals", "19"} + map_words(server);
    const Run opening(options, Words{options.course, "--autopilot", "--seconds", "3"} + race);
    const Run lap(options, lap_words(options) + race);
    print_frames(fmt::format("{} from the map, 20 cars, {} view", options.course, options.view), lap);
    fmt::print("  blurred after the first 3 s (less a run of 3 s): {:.2f}%\n", late_blur_percent(opening, lap));
  }
  return 0;
}

int standing_world(Options options) {
  options.seconds = options.seconds.value_or("30");
  const std::filesystem::path terrain = reference_maps().parent_path() / "terrain/monaco-terrarium";
  for (const auto& [course, file] : {std::pair{"monaco", "monaco-openmaptiles-2025.mbtiles"},
                                     {"marina_bay", "circuits/marina_bay"},
                                     {"spa", "circuits/spa_francorchamps"}}) {
    options.course = course;
    const Words race{"--rivals",  "19",
                     "--start",   "flying",
                     "--tiles",   "paint",
                     "--map",     reference_maps() / file,
                     "--terrain", options.course == "monaco" ? terrain.string() : "off"};
    for (const char* view : {"heading", "high", "chase", "cockpit"}) {
      options.view = view;
      const Run run(options, lap_words(options) + race);
      print_frames(fmt::format("{}, {} view, lowest scale {:.2f}", course, view, run.frames("lowest_scale")), run);
    }
  }
  return 0;
}

// The whole Earth is paved with the heaviest tiles there are.
int city(const Options& options) {
  std::vector<std::string> heaviest;
  for (const auto& entry : std::filesystem::directory_iterator(reference_maps() / "city")) {
    if (entry.path().extension() == ".mvt") heaviest.push_back(gzipped(io::read_file(entry.path(), 8U << 20U)));
  }
  std::sort(heaviest.begin(), heaviest.end());
  const auto script = [&heaviest](const TileRequest& request) {
    return TileReply{.body = heaviest[(request.tile->x + 2 * request.tile->y) % heaviest.size()]};
  };
  const TileServer server({.script = script, .latency_s = kLatencyS});
  const double short_s = std::stod(options.seconds.value_or("15"));
  for (const double seconds : {short_s, 3.0 * short_s}) {
    const Run run(options, Words{"--at", "35.7,139.78", "--heading", "60", "--cruise", "200", "--seconds",
                                 std::to_string(seconds)} +
                               map_words(server));
    print_frames(fmt::format("roaming {:.1f} km of city at 200 km/h", run.distance_km()), run);
  }
  return 0;
}

int start(const Options& options) {
  constexpr int kStarts = 5;
  const TileServer server({.script = photos_for(options), .latency_s = kLatencyS});
  for (const bool network : {true, false}) {
    std::vector<double> times_ms(kStarts);
    const Words words = Words{options.course, "--seconds", "0.1"} +
                        (network ? Words{"--tiles", server.url_template()} : Words{"--offline"});
    std::generate(times_ms.begin(), times_ms.end(), [&] { return Run(options, words).frames("first_ms"); });
    std::sort(times_ms.begin(), times_ms.end());
    fmt::print("first frame, {}: median {:.0f} ms, worst of {} {:.0f} ms\n", network ? "with a network" : "offline",
               times_ms[kStarts / 2], kStarts, times_ms.back());
  }
  return 0;
}

// The menu in a window of SDL's dummy driver. The start-up cancels out between a short wait and a long one.
int idle() {
  constexpr int kShortS = 2;
  constexpr int kLongS = 12;
  const auto cpu_s = [](int seconds) {
    Sandbox sandbox;
    sandbox.environment["SDL_VIDEODRIVER"] = "dummy";
    sandbox.run({"/usr/bin/time", "--quiet", "--format=%U %S", "--output=cpu", "timeout", std::to_string(seconds),
                 program_path("ortholap").string(), "--size", "1920x1080", "--tiles", "paint"});
    const std::string times = sandbox.read("cpu");
    return std::stod(times) + std::stod(times.substr(times.find(' ')));
  };
  fmt::print("in the menu: {:.1f}% of a core\n", 100.0 * (cpu_s(kLongS) - cpu_s(kShortS)) / (kLongS - kShortS));
  return 0;
}

// In a straight line every tile is new.
int memory(const Options& options) {
  const TileServer server({.script = photos_for(options)});
  const double short_s = std::stod(options.seconds.value_or("30"));
  for (const double seconds : {short_s, 10.0 * short_s}) {
    const Run run(options, {"--at", "35.0,137.0", "--heading", "60", "--cruise", "330", "--seconds",
                            std::to_string(seconds), "--tiles", server.url_template()});
    fmt::print("roaming {:.1f} km: peak {:.0f} MB\n", run.distance_km(), run.peak_mb());
  }
  return 0;
}

}  // namespace
}  // namespace ortholap::test

int main(int argc, char** argv) {
  using namespace ortholap;
  test::Options options;
  std::optional<std::string> course;
  std::optional<std::string> view;
  cli::Command command("ortholap-bench-frames", "Measures the real game at 1080p, in real time.");
  const auto add = [&](const char* name, const char* about, const std::function<int()>& run) {
    const auto chosen = [&, run] {
      options.course = course.value_or(options.course);
      options.view = view.value_or(options.view);
      return run();
    };
    auto&& part = command.subcommand(name, about, chosen);
    part.text("--course", "COURSE", "The course (default suzuka)", course);
    part.text("--view", "VIEW", "heading (default), north, chase, high or cockpit", view);
    part.text("--photos", "FOLDER", "Real photo tiles to serve, in place of noise", options.photos);
    part.text("--seconds", "S", "Drive this long, in place of a lap", options.seconds);
  };
  add("race", "A lap with 20 cars, over photos that stream in", [&] { return test::race(options, true); });
  add("paint", "A lap with 20 cars, over painted ground", [&] { return test::race(options, false); });
  add("split", "A minute of split screen with 20 cars: over photos, painted ground, and in the rain",
      [&] { return test::split_screen(options); });
  add("stream", "A flying lap from a cold cache", [&] { return test::stream(options); });
  add("map", "A lap of Marina Bay and of Monaco with 20 cars, as their maps stream in",
      [&] { return test::mapped_race(options); });
  add("world", "Monaco, Marina Bay and Spa from their maps with 20 cars, in four views",
      [&] { return test::standing_world(options); });
  add("city", "Roaming over the heaviest map tiles, and then three times as far", [&] { return test::city(options); });
  add("start", "The time to the first frame", [&] { return test::start(options); });
  add("idle", "The processor time that the menu takes", test::idle);
  add("memory", "Peak memory after roaming, and after ten times as far", [&] { return test::memory(options); });
  return command.run(argc, argv);
}
