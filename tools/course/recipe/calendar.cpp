#include "calendar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "circuit_table.hpp"
#include "course/file/course_file.hpp"
#include "course/import/importer.hpp"
#include "course/import/widths.hpp"
#include "course/site.hpp"
#include "details.hpp"
#include "io/colour.hpp"
#include "io/error.hpp"
#include "io/folders.hpp"

namespace ortholap::course_tool {
namespace {

namespace fs = std::filesystem;
using course::Course;
using io::JsonField;

// A circuit is at least as wide as the FIA asks, unless its roads were raced before it did. A median read off photos
// runs narrow, so it only ever widens one.
double rule_width_m(double measured_median_m, const std::string& kind) {
  constexpr double kUnmeasuredMarginM = 1.0;
  return std::max(std::round((measured_median_m + kUnmeasuredMarginM) * 10.0) / 10.0,
                  kind.starts_with("old_") ? course::kStreetWidthM : course::kPermanentWidthM);
}

// The fit's last digit depends on the compiler. Records go by a layout's exact points, so those that are shipped stay
// unless the road has really moved.
void keep_unmoved_points(const Course& shipped, Course& made) {
  constexpr double kRoundingDeg = 5e-8;
  const auto is_same = [](geo::Wpos a, geo::Wpos b) {
    return std::abs(a.lat_deg - b.lat_deg) < kRoundingDeg && std::abs(a.lng_deg - b.lng_deg) < kRoundingDeg;
  };
  const auto is_same_line = [&](const course::TimingLine& a, const course::TimingLine& b) {
    return a.name == b.name && is_same(a.left, b.left) && is_same(a.right, b.right);
  };
  if (std::ranges::equal(shipped.centreline, made.centreline, is_same)) made.centreline = shipped.centreline;
  if (std::ranges::equal(shipped.sectors, made.sectors, is_same_line)) made.sectors = shipped.sectors;
  // A layout is measured from pole position, which would otherwise shift a little with the road's width.
  constexpr double kSameBoxM = 1.5;
  if (geo::length(geo::LocalFrame(shipped.grid).to_local(made.grid)) < kSameBoxM) made.grid = shipped.grid;
}

class CalendarMaker {
 public:
  CalendarMaker(const JsonField& recipe, const fs::path& data_dir)
      : recipe_(recipe),
        data_dir_(data_dir),
        facts_(data_dir / recipe["facts"].text(),
               {"circuit", "name", "official_length_m", "altitude_m", "median_width_m", "finish_lat", "finish_lng",
                "sector1_lat", "sector1_lng", "sector2_lat", "sector2_lng"}),
        more_facts_(data_dir / recipe["more_facts"].text(),
                    {"circuit", "name", "official_length_m", "error_pct", "finish_lat", "finish_lng"}) {}

  Course make(const JsonField& entry) const {
    const Facts facts = facts_for(entry);
    std::vector<course::Survey> tracings = read_tracings(entry);
    course::ImportOptions options = facts.options;
    if (tracings.size() > 1) options.blend = std::move(tracings[1]);

    Course made = course::import_survey(tracings[0], options).course;
    made.id = entry["id"].text();
    made.altitude_m = facts.altitude_m;
    add_stated_facts(entry, made);
    for (const Course& shipped : shipped_) {
      if (shipped.id == made.id) keep_unmoved_points(shipped, made);
    }
    add_road_details(data_dir_ / recipe_["details"].text(), entry, facts.length_m, made);
    add_known_laps(data_dir_, recipe_, made);
    const double length_m = course::make_site(made).track->length_m();
    if (facts.length_m > 0.0 && std::abs(length_m / facts.length_m - 1.0) > facts.length_tolerance) {
      throw io::WorkError(fmt::format("{}: {:.0f} m is over {}% from the official length; check its tracing", made.id,
                                      length_m, 100.0 * facts.length_tolerance));
    }
    return made;
  }

 private:
  struct Facts {
    course::ImportOptions options;
    double altitude_m = 0.0;
    double length_m = 0.0;  // the official one; 0: none
    double length_tolerance = 0.01;
  };

  // The most trusted first.
  std::vector<course::Survey> read_tracings(const JsonField& entry) const {
    std::vector<course::Survey> tracings;
    for (const JsonField& folder : entry.find("tracings").value_or(recipe_["tracings"]).items(kMaxRecipeItems)) {
      const fs::path file = data_dir_ / folder.text() / (entry["id"].text() + ".geojson");
      if (fs::exists(file)) tracings.push_back(course::read_survey_file(file));
    }
    if (tracings.empty()) entry.fail(fmt::format("has no tracing under {}; add its GeoJSON file", data_dir_.string()));
    return tracings;
  }

  // From the tables, and then from the recipe.
  Facts facts_for(const JsonField& entry) const {
    const std::string kind = entry.find("kind") ? entry["kind"].text() : "permanent";
    if (kind != "permanent" && kind != "street" && kind != "old_permanent" && kind != "old_street")
      entry["kind"].fail("use permanent, street, old_permanent or old_street");
    Facts facts;
    course::ImportOptions& options = facts.options;
    options.street = kind.ends_with("street");
    options.width_m = rule_width_m(0.0, kind);
    const auto take_basics = [&](const CircuitTable::Row& row) {
      options.name = row.text("name");
      options.finish = row.place("finish_");
      facts.length_m = row.number("official_length_m");
    };
    for (const CircuitTable::Row& row : facts_.rows_of(entry["id"].text())) {
      take_basics(row);
      options.sectors = {row.place("sector1_"), row.place("sector2_")};
      options.width_m = rule_width_m(row.number("median_width_m"), kind);
      facts.altitude_m = row.number("altitude_m");
    }
    for (const CircuitTable::Row& row : more_facts_.rows_of(entry["id"].text())) {
      take_basics(row);
      if (std::abs(row.number("error_pct")) > 1.0) facts.length_tolerance = 0.015;
    }
    if (const auto name = entry.find("name")) options.name = name->text();
    if (const auto finish = entry.find("finish")) options.finish = course::place_from_json(*finish);
    if (const auto width = entry.find("width")) options.width_m = width->number(course::kMinWidthM, course::kMaxWidthM);
    if (const auto altitude = entry.find("altitude")) facts.altitude_m = altitude->number(-500.0, 6000.0);
    return facts;
  }

  void add_stated_facts(const JsonField& entry, Course& made) const {
    for (const JsonField& alias : entry["aliases"].items(kMaxRecipeItems)) made.aliases.push_back(alias.text());
    made.country = entry["country"].text();
    if (const auto night = entry.find("night")) made.night = night->boolean();
    if (const auto ground = entry.find("ground")) made.ground_rgb = io::read_rgb(recipe_["grounds"][ground->text()]);
    if (const auto grid = entry.find("grid")) course::read_grid(*grid, made);
    if (const auto stretches = entry.find("stretches")) made.stretches = course::stretches_from_json(*stretches);
    if (const auto top = entry.find("bridge")) made.bridges = {course::place_from_json(*top)};
    const auto section = [](const JsonField& field) {
      return track::Section{field["from"].number(0.0, course::kMaxLengthM),
                            field["to"].number(0.0, course::kMaxLengthM)};
    };
    if (const auto tunnel = entry.find("tunnel")) made.tunnels = {section(*tunnel)};
    if (const auto straight = entry.find("straight"))
      made.straights = {{(*straight)["name"].text(), section(*straight)}};
    const JsonField sources = recipe_["credits"][entry.find("credit") ? entry["credit"].text() : "both"];
    made.credit = sources["credit"].text();
    made.licence = sources["licence"].text();
  }

  const JsonField& recipe_;
  fs::path data_dir_;
  CircuitTable facts_;
  CircuitTable more_facts_;
  std::vector<Course> shipped_ = course::read_courses(io::shipped_file("courses.json"));
};

}  // namespace

std::vector<Course> make_calendar(const fs::path& recipe_file, const fs::path& data_dir) {
  const io::Json json = io::read_json_file(recipe_file, io::kMebibyte);
  const JsonField recipe(json, recipe_file.string());
  recipe.version(2);
  const CalendarMaker maker(recipe, data_dir);
  std::vector<Course> courses;
  for (const JsonField& entry : recipe["courses"].items(kMaxRecipeItems)) courses.push_back(maker.make(entry));
  return courses;
}

}  // namespace ortholap::course_tool
