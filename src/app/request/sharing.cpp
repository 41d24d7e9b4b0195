#include "app/request/sharing.hpp"

#include <fmt/format.h>

#include "app/request/query.hpp"
#include "cars/garage.hpp"
#include "challenge/daily.hpp"
#include "challenge/link.hpp"
#include "io/text.hpp"
#include "tiles/source/url.hpp"

namespace ortholap::app {
namespace {

// A link reads better with its commas left, as in at=43.73,7.42.
std::string field_in_link(std::string_view text) {
  std::string field = tiles::percent_encoded(text);
  for (auto at = field.find("%2C"); at != std::string::npos; at = field.find("%2C", at)) field.replace(at, 3, ",");
  return field;
}

}  // namespace

std::string query_of(const Request& request) {
  if (request.challenge) return request.challenge->link.query;
  if (!request.daily.empty()) return "?daily=" + request.daily;
  std::string query;
  const auto add = [&query](std::string_view key, const auto& value) {
    query += fmt::format("{}{}={}", query.empty() ? '?' : '&', key, field_in_link(fmt::format("{}", value)));
  };
  if (request.course) add("course", request.course->id);
  if (request.at) add("at", fmt::format("{:.6f},{:.6f}", request.at->lat_deg, request.at->lng_deg));
  if (request.heading_deg) add("heading", fmt::format("{:.1f}", *request.heading_deg));
  if (request.car && cars::is_shipped(*request.car) && request.car->id != cars::kDefaultCar)
    add("car", request.car->id);
  if (!request.practice.empty()) add("practice", request.practice);
  if (request.start != sim::Start::grid) add("start", sim::kStartNames[static_cast<std::size_t>(request.start)]);
  if (request.laps > 0) add("laps", request.laps);
  if (request.rivals > 0) add("rivals", request.rivals);
  // A query's seed is signed.
  if (request.seed && (request.rivals > 0 || request.weather == sim::Weather::changing))
    add("seed", *request.seed << 1U >> 1U);
  if (request.weather != sim::Weather::dry)
    add("weather", sim::kWeatherNames[static_cast<std::size_t>(request.weather)]);
  if (request.wear > 0.0) add("wear", request.wear);
  return query;
}

std::string full_link(const Settings& settings, const std::string& query) {
  const std::string site(io::trimmed(settings.site.substr(0, settings.site.find_first_of("?#"))));
  if (site.empty()) return query;
  return (site.find("://") == std::string::npos ? "https://" : "") + site + query;
}

bool is_link(std::string_view text) {
  const std::string padded = "?" + std::string(io::trimmed(text));
  for (const std::string_view key : {"course=", "lap=", "daily=", "at="}) {
    for (const char before : {'?', '&'}) {
      if (padded.find(before + std::string(key)) != std::string::npos) return true;
    }
  }
  return false;
}

Request linked_request(std::string_view link, const Settings& settings, const course::Catalogue& catalogue) {
  Options options;
  apply_query(link, options);
  return command_line_request(options, with_flags(settings, options), catalogue);
}

void set_daily(Request& request, const std::string& day, const course::Catalogue& catalogue) {
  const challenge::Daily daily = challenge::daily_on(challenge::parse_day(day), catalogue);
  request = {.course = daily.course,
             .start = sim::Start::flying,
             .laps = daily.laps,
             .weather = daily.weather,
             .car = daily.car,
             .ghost_file = request.ghost_file,
             .daily = day,
             .people = request.people,
             .assists = request.assists,
             .gears = request.gears,
             .ghost = request.ghost,
             .autopilot = request.autopilot,
             .seconds = request.seconds,
             .scripted = request.scripted};
}

}  // namespace ortholap::app
