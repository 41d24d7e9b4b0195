#include "season/season_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <limits>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "cars/car_file.hpp"
#include "cars/garage.hpp"
#include "io/text.hpp"
#include "laps/replay/stored_setup.hpp"

namespace ortholap::season {
namespace {

using Json = io::OrderedJson;

Json rules_json(const Rules& rules) {
  return {{"distance_percent", rules.distance_percent},
          {"qualifying", kQualifyingNames[static_cast<std::size_t>(rules.qualifying)]},
          {"difficulty", rules.difficulty},
          {"weather", sim::kWeatherNames[static_cast<std::size_t>(rules.weather)]},
          {"tyre_wear", rules.tyre_wear},
          {"damage", rules.damage}};
}

Rules read_rules(const io::JsonField& field) {
  return {static_cast<int>(field["distance_percent"].integer(1, 100)),
          static_cast<Qualifying>(laps::read_choice(field["qualifying"], kQualifyingNames)),
          static_cast<int>(field["difficulty"].integer(0, 100)),
          static_cast<sim::Weather>(laps::read_choice(field["weather"], sim::kWeatherNames)),
          field["tyre_wear"].boolean(),
          field["damage"].boolean()};
}

// A user's car is stored whole, so that the season outlives its file.
sim::CarPtr read_season_car(const io::JsonField& field) {
  if (!field.value().is_string()) return std::make_shared<const sim::CarSpec>(cars::read_car(field));
  const std::string id = field.text();
  try {
    return cars::shipped_car(id);
  } catch (const io::InputError& error) {
    field.fail(error.what());
  }
}

Json driver_json(const sim::Entrant& entrant) {
  Json json{{"name", entrant.name}, {"player", entrant.driver == sim::Driver::human}};
  json.update(laps::identity_json(entrant.identity));
  if (entrant.character) json["character"] = laps::character_json(*entrant.character);
  return json;
}

Field read_field(const io::JsonField& list) {
  Field field;
  std::size_t players = 0;
  for (const io::JsonField& item : list.items(track::kGridSlots)) {
    const bool player = item["player"].boolean();
    if (player && (players < field.size() || ++players > People().size()))
      item["player"].fail("is true too late; one or two players come first");
    field.push_back({.driver = player ? sim::Driver::human : sim::Driver::ai,
                     .name = io::printable(item["name"].text()),
                     .identity = laps::read_identity(item)});
    if (!player) field.back().character = laps::read_character(item["character"]);
  }
  if (players == 0 || field.size() < 2) list.fail("is too short; a season needs a player and somebody to race");
  return field;
}

void add_order(Json& round, const char* key, const Order& order) {
  for (const Placing& placing : order)
    round[key].push_back({{"driver", placing.driver}, {"time_ms", placing.time_ms ? Json(*placing.time_ms) : Json()}});
}

Order read_order(const io::JsonField& round, const char* key, int drivers) {
  const std::optional<io::JsonField> list = round.find(key);
  if (!list) return {};
  Order order;
  for (const io::JsonField& item : list->items(drivers)) {
    Placing placing{static_cast<int>(item["driver"].integer(0, drivers - 1)), std::nullopt};
    if (std::any_of(order.begin(), order.end(), [&](const Placing& each) { return each.driver == placing.driver; }))
      item["driver"].fail("is already placed; list each driver once");
    if (const auto time = item.find("time_ms")) placing.time_ms = time->integer(0, laps::kMaxStoredMs);
    order.push_back(placing);
  }
  if (std::ssize(order) < drivers) list->fail(fmt::format("is too short; list all {} drivers", drivers));
  return order;
}

Json round_json(const Round& round) {
  Json json{{"name", round.name},
            {"course", round.course},
            {"real_laps", round.real_laps},
            {"has_sprint", round.has_sprint},
            {"cancelled", round.cancelled}};
  add_order(json, "qualifying", round.qualifying);
  add_order(json, "sprint", round.sprint);
  add_order(json, "race", round.race);
  return json;
}

Round read_round(const io::JsonField& field, int drivers) {
  return {io::printable(field["name"].text()),
          io::printable(field["course"].text()),
          static_cast<int>(field["real_laps"].integer(1, kMaxRealLaps)),
          field["has_sprint"].boolean(),
          field["cancelled"].boolean(),
          read_order(field, "qualifying", drivers),
          read_order(field, "sprint", drivers),
          read_order(field, "race", drivers)};
}

}  // namespace

Season parse_season(std::string bytes, const std::string& file_name) {
  const io::Json json = io::parse_json(io::decode_text(std::move(bytes)), file_name);
  const io::JsonField root(json, file_name);
  if (const int version = root.version(std::numeric_limits<int>::max()); version > kSeasonFileVersion)
    throw NewerSeason(fmt::format("{}: version {} is newer than this program; upgrade Ortholap", file_name, version));
  Season season{io::printable(root["title"].text()), laps::read_hex(root["seed"]), read_season_car(root["car"]),
                read_rules(root["rules"]), read_field(root["drivers"])};
  for (const io::JsonField& round : root["rounds"].items(kMaxRounds))
    season.rounds.push_back(read_round(round, static_cast<int>(season.field.size())));
  if (season.rounds.empty()) root["rounds"].fail("is empty; a season needs a round");
  return season;
}

std::string season_text(const Season& season) {
  Json json{{"version", kSeasonFileVersion},
            {"title", season.title},
            {"seed", laps::hex_text(season.seed)},
            {"car", cars::is_shipped(*season.car) ? Json(season.car->id) : cars::car_json(*season.car)},
            {"rules", rules_json(season.rules)}};
  for (const sim::Entrant& entrant : season.field) json["drivers"].push_back(driver_json(entrant));
  for (const Round& round : season.rounds) json["rounds"].push_back(round_json(round));
  return io::json_text(json);
}

}  // namespace ortholap::season
