#include "laps/replay/stored_setup.hpp"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "cars/car_file.hpp"
#include "cars/garage.hpp"
#include "io/colour.hpp"
#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::laps {
namespace {

constexpr double kMaxCruiseMps = 1000.0;

template <class Enum, std::size_t Count>
std::string_view name_of(Enum value, const std::array<std::string_view, Count>& names) {
  return names.at(static_cast<std::size_t>(value));
}

io::OrderedJson entrant_json(const sim::Entrant& entrant, std::size_t car_index) {
  io::OrderedJson json{{"driver", name_of(entrant.driver, sim::kDriverNames)},
                       {"name", io::printable(entrant.name)},
                       {"car", car_index},
                       {"assists", name_of(entrant.assists, sim::kAssistsNames)},
                       {"gearbox", name_of(entrant.gearbox, sim::kGearboxNames)},
                       {"grid_slot", entrant.grid_slot}};
  if (entrant.wing_level) json["wing_level"] = *entrant.wing_level;
  if (entrant.cruise_mps) json["cruise_mps"] = *entrant.cruise_mps;
  if (entrant.start_pose) json["start_pose"] = pose_json(*entrant.start_pose);
  if (entrant.start_s_m) json["start_s_m"] = *entrant.start_s_m;
  if (entrant.tyres) json["tyres"] = name_of(*entrant.tyres, sim::kCompoundNames);
  if (entrant.character) json["character"] = character_json(*entrant.character);
  if (entrant.identity != sim::Identity{}) json["identity"] = identity_json(entrant.identity);
  return json;
}

// All of an entrant that both formats have.
sim::Entrant read_driving_choices(const io::JsonField& field) {
  sim::Entrant entrant;
  entrant.assists = static_cast<sim::Assists>(read_choice(field["assists"], sim::kAssistsNames));
  entrant.gearbox = static_cast<sim::Gearbox>(read_choice(field["gearbox"], sim::kGearboxNames));
  if (const auto cruise = field.find("cruise_mps")) entrant.cruise_mps = cruise->number(0.0, kMaxCruiseMps);
  if (const auto pose = field.find("start_pose")) entrant.start_pose = read_pose(*pose);
  return entrant;
}

sim::Entrant read_entrant(const io::JsonField& field, const std::vector<sim::CarPtr>& specs) {
  sim::Entrant entrant = read_driving_choices(field);
  entrant.driver = static_cast<sim::Driver>(read_choice(field["driver"], sim::kDriverNames));
  entrant.name = io::printable(field["name"].text());
  entrant.car = specs[field["car"].integer(0, std::ssize(specs) - 1)];
  entrant.grid_slot = static_cast<int>(field["grid_slot"].integer(0, track::kGridSlots - 1));
  if (const auto wing = field.find("wing_level")) entrant.wing_level = wing->number(0.0, 1.0);
  if (const auto start = field.find("start_s_m")) entrant.start_s_m = start->number(-kMaxStoredM, kMaxStoredM);
  if (const auto tyres = field.find("tyres")) entrant.tyres = sim::kCompounds[read_choice(*tyres, sim::kCompoundNames)];
  if (const auto character = field.find("character")) entrant.character = read_character(*character);
  if (const auto identity = field.find("identity")) entrant.identity = read_identity(*identity);
  return entrant;
}

sim::Setup read_rules(const io::JsonField& field) {
  sim::Setup setup;
  setup.start = static_cast<sim::Start>(read_choice(field["start"], sim::kStartNames));
  setup.limits = static_cast<sim::Limits>(read_choice(field["limits"], sim::kLimitsNames));
  setup.laps = static_cast<int>(field["laps"].integer(0, std::numeric_limits<int>::max()));
  setup.seed = read_hex(field["seed"]);
  setup.difficulty = static_cast<int>(field["difficulty"].integer(0, 100));
  if (const auto weather = field.find("weather"))
    setup.weather = static_cast<sim::Weather>(read_choice(*weather, sim::kWeatherNames));
  if (const auto wear = field.find("wear")) setup.wear = wear->number(0.0, sim::kMaxWear);
  if (const auto damage = field.find("damage")) setup.damage = damage->boolean();
  return setup;
}

}  // namespace

io::OrderedJson character_json(const sim::Character& character) {
  const auto& [pace, attack, defence, mistakes] = character;
  return {{"pace", pace}, {"attack", attack}, {"defence", defence}, {"mistakes", mistakes}};
}

sim::Character read_character(const io::JsonField& field) {
  const auto trait = [&](const char* name) { return field[name].number(0.0, 1.0); };
  return {trait("pace"), trait("attack"), trait("defence"), trait("mistakes")};
}

io::OrderedJson identity_json(const sim::Identity& identity) {
  io::OrderedJson json{{"tag", identity.tag}, {"team", identity.team}, {"number", identity.number}};
  if (identity.paintwork) {
    json["body"] = io::rgb_text(identity.paintwork->body_rgb);
    json["trim"] = io::rgb_text(identity.paintwork->trim_rgb);
    json["helmet"] = io::rgb_text(identity.paintwork->helmet_rgb);
  }
  return json;
}

sim::Identity read_identity(const io::JsonField& field) {
  constexpr std::size_t kMaxTagBytes = 12;  // three letters of any script
  sim::Identity identity{io::printable(field["tag"].text(kMaxTagBytes)), io::printable(field["team"].text()),
                         static_cast<int>(field["number"].integer(0, sim::kMaxCarNumber))};
  if (const auto body = field.find("body"))
    identity.paintwork =
        sim::Paintwork{io::read_rgb(*body), io::read_rgb(field["trim"]), io::read_rgb(field["helmet"])};
  return identity;
}

io::OrderedJson setup_json(const sim::Setup& setup) {
  io::OrderedJson specs = io::OrderedJson::array();
  io::OrderedJson entrants = io::OrderedJson::array();
  for (const sim::Entrant& entrant : setup.entrants) {
    const io::OrderedJson spec = cars::car_json(*entrant.car);
    const std::size_t index = std::find(specs.begin(), specs.end(), spec) - specs.begin();
    if (index == specs.size()) specs.push_back(spec);
    entrants.push_back(entrant_json(entrant, index));
  }
  return {{"kind", name_of(setup.kind, sim::kRunKindNames)},
          {"start", name_of(setup.start, sim::kStartNames)},
          {"limits", name_of(setup.limits, sim::kLimitsNames)},
          {"laps", setup.laps},
          {"seed", hex_text(setup.seed)},
          {"difficulty", setup.difficulty},
          {"weather", name_of(setup.weather, sim::kWeatherNames)},
          {"wear", setup.wear},
          {"damage", setup.damage},
          {"cars", specs},
          {"entrants", entrants}};
}

sim::Setup read_setup(const io::JsonField& field) {
  sim::Setup setup = read_rules(field);
  setup.kind = static_cast<sim::RunKind>(read_choice(field["kind"], sim::kRunKindNames));
  std::vector<sim::CarPtr> specs;
  for (const io::JsonField& spec : field["cars"].items(track::kGridSlots)) {
    specs.push_back(std::make_shared<const sim::CarSpec>(cars::read_car(spec)));
  }
  for (const io::JsonField& entrant : field["entrants"].items(track::kGridSlots)) {
    setup.entrants.push_back(read_entrant(entrant, specs));
  }
  return setup;
}

sim::Setup read_setup_v1(const io::JsonField& field) {
  sim::Setup setup = read_rules(field);
  sim::Entrant player = read_driving_choices(field);
  try {
    player.car = cars::shipped_car(field["car"].text());
  } catch (const io::InputError& error) {
    field["car"].fail(error.what());
  }
  const int rivals = static_cast<int>(field["rivals"].integer(0, sim::kMaxRivals));
  setup.kind = rivals > 0 ? sim::RunKind::race : sim::RunKind::time_trial;
  setup.entrants = sim::behind_rivals(player, rivals);
  return setup;
}

}  // namespace ortholap::laps
