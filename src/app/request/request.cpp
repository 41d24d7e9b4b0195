#include "app/request/request.hpp"

#include <fstream>
#include <utility>

#include "app/request/sharing.hpp"
#include "cars/garage.hpp"
#include "io/error.hpp"
#include "io/text.hpp"
#include "io/warn.hpp"
#include "logbook/logbook.hpp"

namespace ortholap::app {
namespace {

Request request_for_any_drive(const Options& options, const Settings& settings) {
  return with_preferences({.seed = options.seed,
                           .difficulty = options.difficulty,
                           .car = cars::open_car(settings.car),
                           .people = settings.people,
                           .autopilot = options.autopilot,
                           .cruise_kmh = options.cruise_kmh,
                           .seconds = options.seconds,
                           .scripted = is_scripted(options)},
                          settings);
}

void add_drive_flags(Request& request, const Options& options) {
  request.at = options.at;
  request.heading_deg = options.heading_deg;
  request.start = options.start.value_or(request.start);
  request.laps = options.laps.value_or(0);
  request.weather = options.weather.value_or(request.weather);
  request.wear = options.wear.value_or(request.wear);
  request.tyres = options.tyres;
  request.damage = options.damage;
  request.ghost_file = options.ghost_file;
  request.practice = options.practice.value_or("");
}

std::optional<course::Course> named_course(const Options& options, const course::Catalogue& catalogue) {
  if (!options.course) return options.at ? std::nullopt : std::optional(catalogue.courses.front());
  return options.course_from_query ? course::find_course(catalogue, *options.course)
                                   : course::open_course(catalogue, *options.course);
}

void take_from_log(Request& request, const Options& options, const course::Catalogue& catalogue) {
  const logbook::Logbook book = logbook::open_logbook(*options.course, catalogue);
  for (const std::string& doubt : book.laps.doubts()) io::warn(*options.course + ": " + doubt);
  if (!book.where || !book.where->course) {
    throw io::InputError(*options.course +
                         ": no course was found for its laps or could be made of them; ortholap-lap laps says why");
  }
  request.course = book.where->course;
  if (!options.car) request.car = book.where->car;
  if (const auto& replay = book.laps.file().replay; replay && !request.ghost_file) {
    request.ghost_file = options.course;
    if (!options.weather && replay->setup.weather == sim::Weather::wet) request.weather = sim::Weather::wet;
  } else if (book.laps.complete_count() > 0) {
    request.ghost_lap = std::make_shared<const laps::Trace>(book.laps.trace(book.laps.best()));
  }
}

}  // namespace

bool names_a_log(const Options& options, const course::Catalogue& catalogue) {
  if (!options.course || options.course_from_query || course::course_named(catalogue, *options.course) != nullptr)
    return false;
  if (std::error_code ignored; !std::filesystem::is_regular_file(*options.course, ignored)) return false;
  // A course file is a JSON object, perhaps after a comment.
  std::string head(256, '\0');
  head.resize(std::ifstream(*options.course, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
  const std::string text = io::decode_text(std::move(head));
  const std::string_view start = io::trimmed(text);
  return !start.empty() && !start.starts_with('{') && !start.starts_with('/');
}

Settings with_flags(Settings saved, const Options& options) {
  Settings settings = std::move(saved);
  settings.car = options.car.value_or(settings.car);
  settings.assists = options.assists.value_or(settings.assists);
  settings.second_assists = options.assists.value_or(settings.second_assists);
  settings.second_view = options.view.value_or(settings.second_view);
  settings.limits = options.limits.value_or(settings.limits);
  settings.difficulty = options.difficulty.value_or(settings.difficulty);
  settings.weather = options.weather.value_or(settings.weather);
  settings.trial_weather = options.weather.value_or(settings.trial_weather);
  settings.trial_start = options.start.value_or(settings.trial_start);
  settings.view = options.view.value_or(settings.view);
  settings.tiles = options.tiles.value_or(settings.tiles);
  settings.map = options.map.value_or(settings.map);
  settings.terrain = options.terrain.value_or(settings.terrain);
  settings.damage = settings.damage || options.damage;
  settings.offline = settings.offline || options.offline;
  if (!names_a_run(options)) {
    if (options.rivals.value_or(0) > 0) settings.rivals = *options.rivals;
    settings.players = options.players.value_or(settings.players);
    settings.race_laps = options.laps.value_or(settings.race_laps);
  }
  return settings;
}

Settings script_settings(const Settings& saved) {
  return {.assists = sim::Assists::off,
          .ghost = GhostChoice::none,
          .second_assists = sim::Assists::off,
          .tiles = saved.tiles,
          .map = saved.map,
          .terrain = saved.terrain,
          .keys = saved.keys,
          .offline = saved.offline,
          .cache_mb = saved.cache_mb};
}

Request command_line_request(const Options& options, const Settings& settings, const course::Catalogue& catalogue) {
  Request request = request_for_any_drive(options, settings);
  add_drive_flags(request, options);
  if (options.daily) {
    set_daily(request, *options.daily, catalogue);
    return request;
  }
  request.challenge = options.challenge;
  if (names_a_log(options, catalogue)) {
    take_from_log(request, options, catalogue);
  } else {
    request.course = named_course(options, catalogue);
  }
  request.rivals = options.rivals.value_or(0);
  request.players = options.players.value_or(1);
  if (request.is_race() && request.laps == 0) request.laps = kDefaultRaceLaps;
  return request;
}

Request menu_request(const Options& options, const Settings& settings) {
  Request request = request_for_any_drive(options, settings);
  if (!names_a_run(options)) add_drive_flags(request, options);
  return request;
}

Request with_preferences(Request request, const Settings& settings) {
  request.limits = request.daily.empty() ? settings.limits : sim::Limits::track;
  request.assists = settings.assists;
  request.gears = settings.gears;
  request.ghost = settings.ghost;
  request.second_assists = settings.second_assists;
  request.second_gears = settings.second_gears;
  if (request.lesson) {
    request.limits = sim::Limits::track;
    request.assists = request.lesson == LessonPart::steering ? sim::Assists::full : sim::Assists::line;
    request.gears = Gears::automatic;
    request.ghost = GhostChoice::none;
  }
  return request;
}

course::Catalogue open_catalogue() {
  course::Catalogue catalogue = course::load_catalogue();
  for (const std::string& problem : catalogue.problems) io::warn(problem);
  return catalogue;
}

}  // namespace ortholap::app
