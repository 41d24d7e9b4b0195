// A course file's heights, corners, zones, pit lane and known laps. Track checks their distances against the road.

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "course/file/course_file.hpp"
#include "course/file/field_readers.hpp"
#include "io/colour.hpp"

namespace ortholap::course {
namespace {

constexpr std::size_t kMaxHeightKnots = 10'000;
constexpr std::size_t kMaxPitPoints = 5000;
constexpr double kMaxKnownLapS = 36'000.0;

double distance_from_json(const io::JsonField& field) { return field.number(0.0, kMaxLengthM); }

std::vector<track::HeightKnot> heights_from_json(const io::JsonField& list) {
  std::vector<track::HeightKnot> knots;
  for (const io::JsonField& item : list.items(kMaxHeightKnots)) {
    if (!item.value().is_array() || item.value().size() != 2) item.fail("is not a knot; write [distance, height]");
    const std::vector<io::JsonField> pair = item.items(2);
    knots.push_back({distance_from_json(pair[0]), pair[1].number(-500.0, 9000.0)});
  }
  return knots;
}

std::string corner_number_from_json(const io::JsonField& field) {
  if (field.value().is_number()) return std::to_string(field.integer(1, kMaxCorners));
  std::string number = name_from_json(field);
  if (!is_corner_number(number)) {
    field.fail(R"(is not a corner's number; write one like "6" or "12A")");
  }
  return number;
}

std::vector<track::CornerDef> corners_from_json(const io::JsonField& list) {
  std::vector<track::CornerDef> corners;
  for (const io::JsonField& item : list.items(kMaxCorners)) {
    refuse_misspelt_fields(item, {"number", "name", "at"});
    track::CornerDef corner{.s_m = distance_from_json(item["at"])};
    if (const auto name = item.find("name")) corner.name = name_from_json(*name);
    if (const auto number = item.find("number")) {
      corner.number = corner_number_from_json(*number);
      const auto has_it = [&](const track::CornerDef& other) { return other.number == corner.number; };
      if (std::any_of(corners.begin(), corners.end(), has_it)) number->fail("another corner has it; give each its own");
    } else if (corner.name.empty()) {
      item.fail("has neither a number nor a name; give one");
    }
    corners.push_back(std::move(corner));
  }
  return corners;
}

track::Section section_from_json(const io::JsonField& item) {
  return {distance_from_json(item["from"]), distance_from_json(item["to"])};
}

std::vector<track::Section> sections_from_json(const io::JsonField& list) {
  std::vector<track::Section> sections;
  for (const io::JsonField& item : list.items(kMaxListItems)) sections.push_back(section_from_json(item));
  return sections;
}

std::optional<PitRoad> pit_lane_from_json(const io::JsonField& field) {
  if (field.value().is_boolean()) return field.boolean() ? std::optional(PitRoad()) : std::nullopt;
  if (!field.value().is_object()) field.fail(R"(is not a pit lane; write {"line": [[lat, lng], ...]}, or false)");
  refuse_misspelt_fields(field, {"line", "limit_kmh", "limited"});
  PitRoad pit;
  if (const auto limit = field.find("limit_kmh")) pit.limit_kmh = limit->number(10.0, 200.0);
  if (const auto limited = field.find("limited")) pit.limited_m = limited->number(20.0, 3000.0);
  if (const auto line = field.find("line")) {
    for (const io::JsonField& item : line->items(kMaxPitPoints)) pit.line.push_back(place_from_json(item));
    if (pit.line.size() < 2) line->fail("has too few points; give at least 2, or leave it out");
  }
  return pit;
}

int year_from_json(const io::JsonField& field) { return static_cast<int>(field.integer(1900, 2999)); }

Pole pole_from_json(const io::JsonField& field) {
  Pole pole{.time_s = field["time_s"].number(1.0, kMaxKnownLapS)};
  if (const auto year = field.find("year")) pole.year = year_from_json(*year);
  if (const auto driver = field.find("driver")) pole.driver = name_from_json(*driver);
  if (const auto sectors = field.find("sectors_s")) {
    for (const io::JsonField& item : sectors->items(kMaxListItems)) {
      pole.sectors_s.push_back(item.number(0.0, kMaxKnownLapS));
    }
  }
  return pole;
}

KnownLap known_lap_from_json(const io::JsonField& field) {
  KnownLap lap{field["time_s"].number(1.0, kMaxKnownLapS), name_from_json(field["car"]), year_from_json(field["year"])};
  if (const auto driver = field.find("driver")) lap.driver = name_from_json(*driver);
  if (const auto session = field.find("session")) lap.session = name_from_json(*session);
  return lap;
}

// Version 1 left these names to other programs, so there a plain value such as "corners": 14 is not ours.
std::optional<io::JsonField> find_detail(const io::JsonField& object, int version, std::string_view key) {
  std::optional<io::JsonField> field = object.find(key);
  if (!field || version >= 2) return field;
  const io::Json& value = field->value();
  const bool is_ours = key == "country"  ? value.is_string()
                       : key == "ground" ? value.is_string() && field->text().starts_with('#')
                                         : value.is_structured() || value.is_boolean();
  return is_ours ? field : std::nullopt;
}

void read_road_details(const io::JsonField& object, int version, Course& course) {
  const auto on_road = [&](std::string_view key) {
    std::optional<io::JsonField> field = find_detail(object, version, key);
    if (field && course.centreline.empty()) field->fail("needs a road; give a centreline, or leave it out");
    return field;
  };
  if (const auto heights = on_road("heights")) course.heights = heights_from_json(*heights);
  if (const auto corners = on_road("corners")) course.corners = corners_from_json(*corners);
  if (const auto straights = on_road("straights")) {
    for (const io::JsonField& item : straights->items(kMaxListItems)) {
      course.straights.push_back({name_from_json(item["name"]), section_from_json(item)});
    }
  }
  if (const auto drs = on_road("drs")) course.drs = sections_from_json(*drs);
  if (const auto tunnels = on_road("tunnels")) course.tunnels = sections_from_json(*tunnels);
}

}  // namespace

void read_details(const io::JsonField& object, int version, Course& course) {
  if (version >= 2) {
    refuse_misspelt_fields(object, {"heights", "corners", "straights", "drs", "tunnels", "pit_lane", "barriers"});
  }
  const auto find = [&](std::string_view key) { return find_detail(object, version, key); };
  read_road_details(object, version, course);
  if (const auto pit_lane = find("pit_lane")) course.pit_lane = pit_lane_from_json(*pit_lane);
  if (const auto barriers = find("barriers")) course.barriers = barriers->boolean();
  if (const auto country = find("country")) course.country = name_from_json(*country);
  if (const auto night = find("night")) course.night = night->boolean();
  if (const auto ground = find("ground")) course.ground_rgb = io::read_rgb(*ground);
  if (const auto lap = find("known_lap")) course.known_lap = known_lap_from_json(*lap);
  if (const auto pole = object.find("pole")) course.poles.push_back(pole_from_json(*pole));
  if (const auto poles = find("poles")) {
    for (const io::JsonField& item : poles->items(kMaxListItems)) course.poles.push_back(pole_from_json(item));
  }
}

}  // namespace ortholap::course
