#include "app/request/options.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>

#include "app/request/query.hpp"
#include "app/settings/settings.hpp"
#include "cars/garage.hpp"
#include "challenge/daily.hpp"
#include "cli/values.hpp"
#include "io/error.hpp"
#include "io/text.hpp"
#include "io/warn.hpp"

namespace ortholap::app {
namespace {

constexpr double kMaxSeconds = 1e6;
constexpr double kMaxCruiseKmh = 1000.0;
constexpr int kMinSidePx = 64;
constexpr int kMaxSidePx = 8192;

template <typename Value, typename Parsed>
void set_once(std::optional<Value>& option, Parsed parsed) {
  if (!option) option = static_cast<Value>(std::move(parsed));
}

using Text = std::string_view;
constexpr std::array<PlayOption, 13> kPlayOptions{{
    {"daily", "today|DATE", "That day's challenge, which sets the course, the car and the weather",
     [](Options& o, Text value) { set_once(o.daily, challenge::day_text(challenge::parse_day(value))); }},
    {"at", "LAT,LNG", "Start there; with no course, roam freely",
     [](Options& o, Text value) { set_once(o.at, cli::parse_place(value)); }},
    {"heading", "DEG", "Start facing that way: compass degrees, 0 to 360",
     [](Options& o, Text value) { set_once(o.heading_deg, cli::parse_number(value, 0.0, 360.0)); }},
    {"start", "grid|flying", "From rest on the grid (default), or at speed before the line",
     [](Options& o, Text value) { set_once(o.start, cli::parse_choice(value, sim::kStartNames)); }},
    {"limits", "track|arcade|off", "Leaving the track voids the lap (default), crashes the car, or does nothing",
     [](Options& o, Text value) { set_once(o.limits, cli::parse_choice(value, sim::kLimitsNames)); }},
    {"laps", "N", "Stop after N laps (a race has 3)",
     [](Options& o, Text value) { set_once(o.laps, cli::parse_integer(value, 1, kMaxLaps)); }},
    {"rivals", "N", "Race N AI cars, 0 to 19 (default 0, a time trial)",
     [](Options& o, Text value) { set_once(o.rivals, cli::parse_integer(value, 0, sim::kMaxRivals)); }},
    {"seed", "N", "One seed always gives the same race",
     [](Options& o, Text value) {
       set_once(o.seed, cli::parse_integer(value, 0, std::numeric_limits<std::int64_t>::max()));
     }},
    {"car", "ID|FILE", "f1 (default), f1-2026, gt3, road, kart, or a car file",
     [](Options& o, Text value) { set_once(o.car, cars::shipped_car(value)->id); },
     [](Options& o, Text value) {
       const sim::CarPtr car = cars::open_car(std::string(value));
       o.car = cars::is_shipped(*car) ? car->id : std::string(value);
     }},
    {"view", "heading|north|chase|high|cockpit",
     "The ground turns (default), north is up, from behind, from high behind, or from the seat",
     [](Options& o, Text value) { set_once(o.view, cli::parse_choice(value, view::kViewNames)); }},
    {"practice", "CORNERS", "Drive 5, 2-4 or \"eau rouge\" over and over",
     [](Options& o, Text value) { set_once(o.practice, value); }},
    {"weather", "dry|wet|changing", "A dry road (default), heavy rain, or showers that come from the seed",
     [](Options& o, Text value) { set_once(o.weather, cli::parse_choice(value, sim::kWeatherNames)); }},
    {"wear", "N", "Tyre wear and fuel use, as a multiple of the real rate, up to 100 (default 0, none)",
     [](Options& o, Text value) { set_once(o.wear, cli::parse_number(value, 0.0, sim::kMaxWear)); }},
}};

draw::Size parse_size(const std::string& typed) {
  const auto [width, height] = cli::parse_size(typed, {kMinSidePx, kMinSidePx}, {kMaxSidePx, kMaxSidePx});
  return {width, height};
}

void declare_switch(cli::Command& command, const std::string& name, const std::string& help, bool& value) {
  static constexpr std::array<std::string_view, 2> kOnOff{"on", "off"};
  command.option(name, "on|off", help,
                 [&value](const std::string& typed) { value = cli::parse_choice(typed, kOnOff) == 0; });
}

void declare_driving(cli::Command& command, Options& options) {
  for (const PlayOption& option : kPlayOptions) {
    command.option(fmt::format("--{}", option.key), std::string(option.shape), std::string(option.help),
                   [&options, take = option.take_flag != nullptr ? option.take_flag : option.take](
                       const std::string& typed) { take(options, typed); });
  }
  command.number("--seconds", "S", "Stop after S seconds of game time", 0.0, kMaxSeconds, options.seconds)
      .integer("--players", "1|2", "Two race in split screen, on one keyboard or with pads", 1, kMaxPlayers,
               options.players)
      .flag("--damage", "A hard hit costs downforce, until a stop in the pits", options.damage)
      .flag("--autopilot", "The AI drives the player's car", options.autopilot)
      .number("--cruise", "KMH", "Hold that ground speed from the first tick", 0.0, kMaxCruiseKmh, options.cruise_kmh)
      .integer("--difficulty", "N", "The rivals' pace, from 0 (a beginner can win) to 100 (pole pace)", 0, 100,
               options.difficulty)
      .option("--assists", "off|line|braking|full", "The racing line, then braking help, then steering help",
              [&options](const std::string& typed) {
                set_once(options.assists, cli::parse_choice(typed, sim::kAssistsNames));
              })
      .option("--tyres", "soft|medium|hard|intermediate|wet", "The set to start on (default: what suits the run)",
              [&options](const std::string& typed) {
                set_once(options.tyres, cli::parse_choice(typed, sim::kCompoundNames));
              })
      .text("--record", "FILE", "Save the run as a replay", options.record_file)
      .text("--replay", "FILE", "Watch a replay", options.replay_file)
      .text("--ghost", "FILE", "Drive against the best lap of a replay, or of a logger's or telemetry file",
            options.ghost_file);
}

void declare_picture(cli::Command& command, Options& options) {
  command
      .text("--tiles", "SOURCE",
            "A source's id, a URL template, a z/x/y folder, an .mbtiles or .pmtiles file, or paint", options.tiles)
      .text("--map", "SOURCE|off", "The vector map: in the same forms, or a TileJSON address", options.map)
      .text("--terrain", "SOURCE|off", "Height tiles, in the same forms", options.terrain)
      .integer("--max-zoom", "Z", "The deepest zoom to ask a URL template for (default 19)", 0, 24, options.max_zoom)
      .text("--cache", "DIR", "The tile cache", options.cache_dir)
      .flag("--offline", "Use only the tiles that the cache holds", options.offline)
      .number("--scale", "M", "A fixed M metres a pixel, in place of the zoom that follows speed", 0.01, 100.0,
              options.metres_per_pixel)
      .option("--size", "WxH", "The size of the window or frame (default 1280x720)",
              [&options](const std::string& typed) { options.size = parse_size(typed); })
      .option("--renderer", "auto|gpu|cpu", "What draws the ground",
              [&options](const std::string& typed) {
                options.renderer = static_cast<render::Renderer>(cli::parse_choice(typed, render::kRendererNames));
              })
      .integer("--fps", "N", "Frames a second (default: the display's rate, or 60 headless)", 10, 500,
               options.frames_per_second);
  declare_switch(command, "--paint", "The painted track over the photo", options.paint);
  declare_switch(command, "--hud", "The instruments", options.hud);
}

void refuse_if(bool clash, const char* cause_and_remedy) {
  if (clash) throw io::InputError(cause_and_remedy);
}

}  // namespace

std::span<const PlayOption> play_options() { return kPlayOptions; }

void declare_options(cli::Command& command, Options& options) {
  command
      .text("COURSE", "", "An id, an alias, a course file, a logger's file, or a query such as '?course=doken&laps=3'",
            options.course_or_query)
      .text("--course", "COURSE", "The same as the first argument", options.course);
  declare_driving(command, options);
  declare_picture(command, options);
  command.flag("--headless", "No window and no sound: draw into memory", options.headless)
      .flag("--fast", "With --headless: ignore the clock, and draw only the last frame", options.fast)
      .text("--screenshot", "FILE.png", "Write the last frame at the end of the run", options.screenshot_file)
      .text("--report", "FILE.json", "Write positions, laps and frame times at the end of the run", options.report_file)
      .footer("With no course the window opens on the menu. `ortholap-course list` names the courses.");
}

void complete_options(Options& options) {
  if (options.course_or_query && is_query(*options.course_or_query)) {
    for (const std::string& warning : apply_query(*options.course_or_query, options)) io::warn(warning);
  } else if (options.course_or_query) {
    refuse_if(options.course && options.course != options.course_or_query,
              "two courses are named; give either the first argument or --course");
    options.course = options.course_or_query;
  }
  refuse_if(options.daily && (options.course || options.at || options.practice || options.replay_file),
            "the daily challenge has a course of its own; leave out the course, or --daily");
  refuse_if(options.fast && !options.headless, "--fast needs --headless; add it");
  refuse_if(options.replay_file && options.practice, "a replay cannot be practised; leave out --practice");
  refuse_if(options.practice == "", "--practice needs a corner, such as 5, 2-4 or \"eau rouge\"");
  refuse_if(options.replay_file && options.record_file, "a replay is already a recording; leave out --record");
}

}  // namespace ortholap::app
