#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "course/file/course_file.hpp"
#include "io/colour.hpp"

// Laid out here, since a JSON library would give every number a line of its own.
namespace ortholap::course {
namespace {

using Lines = std::vector<std::string>;

std::string json_string(const std::string& text) {
  return io::Json(text).dump(-1, ' ', false, io::Json::error_handler_t::replace);
}

// Eight decimals are a millimetre. Fewer would show as ripples in the curvature.
double stored_degrees(double degrees) { return std::round(degrees * 1e8) / 1e8; }

std::string place_text(geo::Wpos place) {
  return fmt::format("[{},{}]", stored_degrees(place.lat_deg), stored_degrees(place.lng_deg));
}

std::string block(const Lines& lines, std::string_view brackets, const std::string& indent) {
  const std::string between = ",\n  " + indent;
  return fmt::format("{0}\n  {2}{3}\n{2}{1}", brackets[0], brackets[1], indent, fmt::join(lines, between));
}

std::string sector_text(const TimingLine& line) {
  return fmt::format(R"({{"name": {}, "l": {}, "r": {}}})", json_string(line.name), place_text(line.left),
                     place_text(line.right));
}

std::string stretch_text(const Stretch& stretch) {
  std::string text = stretch.name.empty() ? "{" : fmt::format(R"({{"name": {}, )", json_string(stretch.name));
  text += fmt::format(R"("from": {}, "to": {})", stretch.from_m, stretch.to_m);
  if (stretch.width_m) text += fmt::format(R"(, "width": {})", *stretch.width_m);
  if (stretch.extra_left_m != 0.0) text += fmt::format(R"(, "extra_left": {})", stretch.extra_left_m);
  if (stretch.extra_right_m != 0.0) text += fmt::format(R"(, "extra_right": {})", stretch.extra_right_m);
  if (stretch.banking_deg != 0.0) text += fmt::format(R"(, "banking": {})", stretch.banking_deg);
  return text + "}";
}

std::string pole_text(const Pole& pole) {
  std::string text = "{";
  if (pole.year != 0) text += fmt::format(R"("year": {}, )", pole.year);
  if (!pole.driver.empty()) text += fmt::format(R"("driver": {}, )", json_string(pole.driver));
  text += fmt::format(R"("time_s": {})", pole.time_s);
  if (!pole.sectors_s.empty()) text += fmt::format(R"(, "sectors_s": [{}])", fmt::join(pole.sectors_s, ", "));
  return text + "}";
}

std::string known_lap_text(const KnownLap& lap) {
  std::string text =
      fmt::format(R"({{"time_s": {}, "car": {}, "year": {})", lap.time_s, json_string(lap.car), lap.year);
  if (!lap.driver.empty()) text += fmt::format(R"(, "driver": {})", json_string(lap.driver));
  if (!lap.session.empty()) text += fmt::format(R"(, "session": {})", json_string(lap.session));
  return text + "}";
}

std::string knot_text(const track::HeightKnot& knot) { return fmt::format("[{},{}]", knot.s_m, knot.height_m); }

std::string corner_text(const track::CornerDef& corner) {
  std::string text = corner.number.empty() ? "{" : fmt::format(R"({{"number": {}, )", json_string(corner.number));
  if (!corner.name.empty()) text += fmt::format(R"("name": {}, )", json_string(corner.name));
  return text + fmt::format(R"("at": {}}})", corner.s_m);
}

std::string section_text(const track::Section& section) {
  return fmt::format(R"({{"from": {}, "to": {}}})", section.from_m, section.to_m);
}

std::string straight_text(const track::NamedSection& straight) {
  return fmt::format(R"({{"name": {}, {})", json_string(straight.name), section_text(straight.section).substr(1));
}

template <typename Item, typename Write>
Lines lines_of(const std::vector<Item>& items, Write write) {
  Lines lines(items.size());
  std::transform(items.begin(), items.end(), lines.begin(), write);
  return lines;
}

Lines in_rows(const Lines& items, std::size_t in_row) {
  Lines rows;
  for (std::size_t i = 0; i < items.size(); ++i)
    (i % in_row == 0 ? rows.emplace_back() : rows.back() += ',') += items[i];
  return rows;
}

Lines place_lines(const std::vector<geo::Wpos>& places) { return in_rows(lines_of(places, place_text), 4); }

// Empty for the lane that every circuit gets.
std::string pit_lane_text(const std::optional<PitRoad>& pit, const std::string& indent) {
  if (!pit) return "false";
  if (pit->line.empty() && pit->limit_kmh == PitRoad().limit_kmh && pit->limited_m == 0.0) return "";
  Lines fields{fmt::format(R"("limit_kmh": {})", pit->limit_kmh)};
  if (pit->limited_m != 0.0) fields.push_back(fmt::format(R"("limited": {})", pit->limited_m));
  if (!pit->line.empty()) fields.push_back(R"("line": )" + block(place_lines(pit->line), "[]", indent + "  "));
  return block(fields, "{}", indent);
}

Lines course_fields(const Course& course, const std::string& indent) {
  Lines fields;
  const auto add = [&](std::string_view key, const auto& value) {
    fields.push_back(fmt::format("\"{}\": {}", key, value));
  };
  const auto add_list = [&](std::string_view key, const Lines& lines) {
    if (!lines.empty()) add(key, block(lines, "[]", indent + "  "));
  };
  add("id", json_string(course.id));
  add("name", json_string(course.name));
  add("aliases", fmt::format("[{}]", fmt::join(lines_of(course.aliases, json_string), ", ")));
  if (!course.country.empty()) add("country", json_string(course.country));
  if (!course.credit.empty()) add("credit", json_string(course.credit));
  if (!course.licence.empty()) add("licence", json_string(course.licence));
  add("grid", fmt::format(R"({{"lat": {}, "lng": {}, "heading": {}}})", stored_degrees(course.grid.lat_deg),
                          stored_degrees(course.grid.lng_deg), std::round(course.grid_heading.deg * 1e5) / 1e5));
  add("width", course.width_m);
  add("closed", course.closed);
  add("street", course.street);
  add("altitude", course.altitude_m);
  if (!course.barriers) add("barriers", false);
  if (course.night) add("night", true);
  if (course.ground_rgb) add("ground", json_string(io::rgb_text(*course.ground_rgb)));
  add_list("poles", lines_of(course.poles, pole_text));
  if (course.known_lap) add("known_lap", known_lap_text(*course.known_lap));
  add_list("sectors", lines_of(course.sectors, sector_text));
  add_list("stretches", lines_of(course.stretches, stretch_text));
  add_list("bridges", place_lines(course.bridges));
  add_list("corners", lines_of(course.corners, corner_text));
  add_list("straights", lines_of(course.straights, straight_text));
  if (course.drs) add("drs", fmt::format("[{}]", fmt::join(lines_of(*course.drs, section_text), ", ")));
  add_list("tunnels", lines_of(course.tunnels, section_text));
  add_list("heights", in_rows(lines_of(course.heights, knot_text), 8));
  if (const std::string pit = pit_lane_text(course.pit_lane, indent + "  "); !pit.empty()) add("pit_lane", pit);
  add_list("centreline", place_lines(course.centreline));
  return fields;
}

std::string versioned_text(Lines fields) {
  fields.insert(fields.begin(), fmt::format("\"version\": {}", kCourseFileVersion));
  return block(fields, "{}", "") + "\n";
}

}  // namespace

std::string course_text(const Course& course) { return versioned_text(course_fields(course, "")); }

std::string courses_text(std::span<const Course> courses) {
  const std::string indent(4, ' ');
  Lines objects;
  for (const Course& course : courses) objects.push_back(block(course_fields(course, indent), "{}", indent));
  return versioned_text({"\"courses\": " + block(objects, "[]", "  ")});
}

}  // namespace ortholap::course
