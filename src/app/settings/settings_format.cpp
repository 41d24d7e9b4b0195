#include "app/settings/settings_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "cars/garage.hpp"
#include "cli/values.hpp"
#include "io/colour.hpp"
#include "io/json.hpp"
#include "io/text.hpp"

namespace ortholap::app {
namespace {

using Names = std::span<const std::string_view>;

struct CarId {};

// The one list of fields, for reading and for writing.
template <typename Visitor>
void visit_fields(const Visitor& field) {
  field("course", &Settings::course);
  field("car", &Settings::car, CarId{});
  field("assists", &Settings::assists, sim::kAssistsNames);
  field("gears", &Settings::gears, kGearsNames);
  field("limits", &Settings::limits, sim::kLimitsNames);
  field("ghost", &Settings::ghost, kGhostNames);
  field("trial_start", &Settings::trial_start, sim::kStartNames);
  field("trial_weather", &Settings::trial_weather, sim::kWeatherNames);
  field("course_order", &Settings::course_order, kCourseOrderNames);
  field("coach", &Settings::coach);
  field("line_in_braking_only", &Settings::line_in_braking_only);
  field("practice_speed_percent", &Settings::practice_speed_percent, kMinPracticeSpeedPercent, 100);
  field("rivals", &Settings::rivals, 0, sim::kMaxRivals);
  field("race_laps", &Settings::race_laps, 1, kMaxRaceLaps);
  field("difficulty", &Settings::difficulty, 0, 100);
  field("weather", &Settings::weather, sim::kWeatherNames);
  field("tyre_wear", &Settings::tyre_wear);
  field("damage", &Settings::damage);
  field("grid_position", &Settings::grid_position, 0, track::kGridSlots);
  field("people", &Settings::people);
  field("calendar", &Settings::calendar);
  field("own_calendar", &Settings::own_calendar);
  field("distance_percent", &Settings::distance_percent, 1, 100);
  field("qualifying", &Settings::qualifying, season::kQualifyingNames);
  field("sprints", &Settings::sprints);
  field("roam_place", &Settings::roam_place);
  field("roam_car", &Settings::roam_car, CarId{});
  field("recent_places", &Settings::recent_places);
  field("view", &Settings::view, view::kViewNames);
  field("zoom_percent", &Settings::zoom_percent, kMinZoomPercent, kMaxZoomPercent);
  field("size_percent", &Settings::size_percent, kMinSizePercent, kMaxSizePercent);
  field("night_races", &Settings::night_races);
  field("reduce_motion", &Settings::reduce_motion);
  field("mph", &Settings::mph);
  field("full_screen", &Settings::full_screen);
  field("mouse_steering", &Settings::mouse_steering);
  field("tilt_steering", &Settings::tilt_steering);
  field("rumble", &Settings::rumble);
  field("dead_zone_percent", &Settings::dead_zone_percent, 0, kMaxDeadZonePercent);
  field("controls_seen", &Settings::controls_seen);
  field("engine_volume", &Settings::engine_volume, 0, 100);
  field("effects_volume", &Settings::effects_volume, 0, 100);
  field("music_volume", &Settings::music_volume, 0, 100);
  field("tiles", &Settings::tiles);
  field("map", &Settings::map);
  field("terrain", &Settings::terrain);
  field("keys", &Settings::keys);
  field("offline", &Settings::offline);
  field("cache_mb", &Settings::cache_mb, kMinCacheMb, kMaxCacheMb);
  field("players", &Settings::players, 1, kMaxPlayers);
  field("second_assists", &Settings::second_assists, sim::kAssistsNames);
  field("second_gears", &Settings::second_gears, kGearsNames);
  field("second_view", &Settings::second_view, view::kViewNames);
  field("second_zoom_percent", &Settings::second_zoom_percent, kMinZoomPercent, kMaxZoomPercent);
  field("swap_pads", &Settings::swap_pads);
  field("site", &Settings::site);
  field("keys_by_position", &Settings::keys_by_position);
  field("bindings", &Settings::bindings);
  field("first_keys", &Settings::first_keys);
  field("second_keys", &Settings::second_keys);
}

struct FieldWriter {
  io::OrderedJson& json;

  template <typename Value>
  void operator()(const char* key, const Value& value) const {
    json[key] = value;
  }
  void operator()(const char* key, int value, int /*min*/, int /*max*/) const { json[key] = value; }
  void operator()(const char* key, const std::string& id, CarId /*rule*/) const { json[key] = id; }
  template <typename Enum>
  void operator()(const char* key, Enum value, Names names) const {
    json[key] = names[static_cast<std::size_t>(value)];
  }
  void operator()(const char* key, const std::vector<NamedPlace>& places) const {
    json[key] = io::OrderedJson::array();
    for (const NamedPlace& each : places)
      json[key].push_back({{"name", each.name}, {"lat", each.place.lat_deg}, {"lng", each.place.lng_deg}});
  }
  void operator()(const char* key, const season::People& people) const {
    for (const season::Person& each : people) {
      json[key].push_back({{"name", each.name},
                           {"number", each.number},
                           {"body", io::rgb_text(each.body_rgb)},
                           {"trim", io::rgb_text(each.trim_rgb)},
                           {"team", each.team}});
    }
  }
  void operator()(const char* key, const Bindings& bindings) const {
    for (const ActionInfo& each : kActions) json[key][std::string(each.name)] = bindings.inputs(each.action);
  }
};

std::vector<std::string> read_inputs(const io::JsonField& list) {
  std::vector<std::string> inputs;
  for (const io::JsonField& item : list.items(kMaxInputsPerAction)) {
    const std::string& input = inputs.emplace_back(item.text(64));
    if (!input.starts_with("key:") && !input.starts_with("pad:") && !input.starts_with("mouse:")) {
      item.fail("names no device; start it with key:, pad: or mouse:");
    }
  }
  return inputs;
}

struct FieldReader {
  const io::JsonField& root;

  template <typename Value, typename... Limits>
  void operator()(const char* key, Value& value, const Limits&... limits) const {
    if (const std::optional<io::JsonField> field = root.find(key)) read(*field, value, limits...);
  }

  static void read(const io::JsonField& field, bool& value) { value = field.boolean(); }
  static void read(const io::JsonField& field, std::string& value) { value = field.text(kMaxSettingBytes); }
  static void read(const io::JsonField& field, int& value, int min, int max) {
    value = static_cast<int>(field.integer(min, max));
  }
  static void read(const io::JsonField& field, std::string& id, CarId /*rule*/) {
    const std::string word = field.text(kMaxSettingBytes);
    try {
      id = word.ends_with(".json") ? word : cars::shipped_car(word)->id;
    } catch (const io::InputError& error) {
      field.fail(error.what());
    }
  }
  template <typename Enum>
  static void read(const io::JsonField& field, Enum& value, Names names) {
    const std::string word = field.text();
    try {
      value = static_cast<Enum>(cli::parse_choice(word, names));
    } catch (const io::InputError& error) {
      field.fail(error.what());
    }
  }
  static void read(const io::JsonField& field, std::map<std::string, std::string>& texts) {
    for (const std::string& key : field.keys()) read(field[key], texts[key]);
  }
  static void read(const io::JsonField& field, std::vector<NamedPlace>& places) {
    for (const io::JsonField& item : field.items(kMostRecentPlaces)) {
      places.push_back(
          {item["name"].text(kMaxSettingBytes), {item["lat"].number(-90.0, 90.0), item["lng"].number(-180.0, 180.0)}});
      if (!geo::is_on_map(places.back().place)) item.fail("lies too near a pole; remove it");
    }
  }
  static void read(const io::JsonField& field, std::vector<std::string>& course_ids) {
    for (const io::JsonField& item : field.items(season::kMaxRounds)) read(item, course_ids.emplace_back());
  }
  static void read(const io::JsonField& field, season::People& people) {
    std::size_t index = 0;
    for (const io::JsonField& item : field.items(people.size())) {
      people.at(index++) = {item["name"].text(kMaxSettingBytes),
                            static_cast<int>(item["number"].integer(1, sim::kMaxCarNumber)), io::read_rgb(item["body"]),
                            io::read_rgb(item["trim"]), item["team"].text(kMaxSettingBytes)};
    }
  }
  // An action that the file does not know keeps its defaults, less those that the player has given to another.
  static void read(const io::JsonField& field, Bindings& bindings) {
    std::vector<std::string> taken;
    for (const ActionInfo& each : kActions) {
      if (const std::optional<io::JsonField> list = field.find(each.name)) {
        bindings.set(each.action, read_inputs(*list));
        taken.insert(taken.end(), bindings.inputs(each.action).begin(), bindings.inputs(each.action).end());
      }
    }
    for (const ActionInfo& each : kActions) {
      if (field.find(each.name)) continue;
      std::vector<std::string> inputs = bindings.inputs(each.action);
      for (const std::string& input : taken) std::erase(inputs, input);
      bindings.set(each.action, std::move(inputs));
    }
  }
};

template <typename Value>
void copy_change(const Value& /*before*/, const Value& after, Value& to) {
  to = after;
}

using Texts = std::map<std::string, std::string>;
void copy_change(const Texts& before, const Texts& after, Texts& to) {
  std::erase_if(to, [&](const auto& entry) { return before.contains(entry.first) && !after.contains(entry.first); });
  for (const auto& [key, text] : after) {
    if (!before.contains(key) || before.at(key) != text) to[key] = text;
  }
}

void copy_change(const Bindings& before, const Bindings& after, Bindings& to) {
  if (to == before) {
    to = after;
    return;
  }
  for (const ActionInfo& each : kActions) {
    if (before.inputs(each.action) == after.inputs(each.action)) continue;
    to.set(each.action, {});
    for (const std::string& input : after.inputs(each.action)) to.add(each.action, input);
  }
}

using Places = std::vector<NamedPlace>;
void copy_change(const Places& before, const Places& after, Places& to) {
  const auto is_among = [](const Places& places, const NamedPlace& place) {
    return std::find(places.begin(), places.end(), place) != places.end();
  };
  std::erase_if(to, [&](const NamedPlace& place) { return is_among(before, place) || is_among(after, place); });
  to.insert(to.begin(), after.begin(), after.end());
  to.resize(std::min(to.size(), kMostRecentPlaces));
}

}  // namespace

Settings parse_settings(std::string bytes, const std::string& file_name) {
  const io::Json json = io::parse_json(io::decode_text(std::move(bytes)), file_name);
  const io::JsonField root(json, file_name);
  if (const int version = root.version(std::numeric_limits<int>::max()); version > kSettingsVersion) {
    throw NewerSettings(fmt::format("{}: version {} is newer than this program; upgrade Ortholap", file_name, version));
  }
  Settings settings;
  settings.keys_by_position = !root.find("bindings");
  visit_fields([&](const char* key, auto member, const auto&... limits) {
    FieldReader{root}(key, settings.*member, limits...);
  });
  return settings;
}

std::string settings_text(const Settings& settings) {
  io::OrderedJson json{{"version", kSettingsVersion}};
  visit_fields([&](const char* key, auto member, const auto&... limits) {
    FieldWriter{json}(key, settings.*member, limits...);
  });
  return io::json_text(json);
}

void copy_changes(const Settings& before, const Settings& after, Settings& to) {
  visit_fields([&](const char* /*key*/, auto member, const auto&... /*limits*/) {
    if (before.*member != after.*member) copy_change(before.*member, after.*member, to.*member);
  });
}

}  // namespace ortholap::app
