#include "commands.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "cars/garage.hpp"
#include "charts/course_map.hpp"
#include "charts/guide/guide_page.hpp"
#include "course/catalogue.hpp"
#include "course/check.hpp"
#include "course/file/course_file.hpp"
#include "course/file/geojson_export.hpp"
#include "course/import/widths.hpp"
#include "course/site.hpp"
#include "course/user_courses.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "io/warn.hpp"
#include "jobs/executor.hpp"
#include "recipe/calendar.hpp"
#include "sim/race/world.hpp"

namespace ortholap::course_tool {
namespace {

namespace fs = std::filesystem;
using course::Course;

constexpr int kBadInput = 2;

Course subject_course(const Arguments& arguments) {
  return course::open_course(course::load_catalogue(), arguments.subject.value_or(""));
}

std::string map_facts(const track::Track& track, const sim::Plan& plan, const Course& course, const sim::CarSpec& car) {
  if (!track.has_road()) return "No centreline: all ground is road";
  const char* kind = !track.closed() ? "stage" : (track.walled() ? "street circuit" : "circuit");
  std::string facts = fmt::format("{:.3f} km {}  ·  {} corners  ·  ideal {} lap {}", track.timed().length_m() / 1000.0,
                                  kind, track.corners().size(), car.id, io::format_lap_time(plan.lap_time_s));
  if (const auto pole = course.pole_of_year(car.season)) {
    facts += fmt::format("  ·  pole {} {}", pole->year, io::format_lap_time(pole->time_s));
  } else if (course.known_lap) {
    facts += fmt::format("  ·  {} ({})", io::format_lap_time(course.known_lap->time_s), course.known_lap->label());
  }
  return course.country.empty() ? facts : course.country + "  ·  " + facts;
}

}  // namespace

fs::path output_file(const Arguments& arguments) {
  fs::path output = arguments.output.value_or("");
  std::error_code absent;
  if (fs::equivalent(output, arguments.subject.value_or(""), absent)) {
    throw io::InputError(fmt::format("--output {} is the input itself; choose another name", output.string()));
  }
  return output;
}

io::OrderedJson summary_json(const Course& course, double length_m) {
  return {{"id", course.id}, {"name", course.name}, {"length_m", std::round(length_m * 10.0) / 10.0}};
}

int list_courses(const Arguments& arguments) {
  const course::Catalogue catalogue = course::load_catalogue();
  for (const std::string& problem : catalogue.problems) io::warn(problem);
  const int count = static_cast<int>(catalogue.courses.size());
  std::vector<double> lengths_m(count);
  std::vector<std::string> faults(count);
  jobs::parallel_for(count, jobs::core_count(), [&](int index) {
    try {
      lengths_m[index] = course::quick_length_m(catalogue.courses[index]);
    } catch (const std::exception& error) {
      faults[index] = error.what();
    }
  });
  io::OrderedJson list = io::OrderedJson::array();
  for (int index = 0; index < count; ++index) {
    const Course& course = catalogue.courses[index];
    if (!faults[index].empty()) {
      io::warn(faults[index]);
      continue;
    }
    list.push_back(summary_json(course, lengths_m[index]));
    const std::string aliases = course.aliases.empty() ? "" : fmt::format(" ({})", fmt::join(course.aliases, ", "));
    if (!arguments.json) fmt::print("{:<18} {:>6.0f} m  {}{}\n", course.id, lengths_m[index], course.name, aliases);
  }
  if (arguments.json) fmt::print("{}", io::json_text(list));
  return 0;
}

int export_course(const Arguments& arguments) {
  io::write_atomically(output_file(arguments), course::geojson_text(subject_course(arguments)));
  return 0;
}

int copy_course(const Arguments& arguments) {
  io::write_atomically(output_file(arguments), course::file_to_send(subject_course(arguments)).text);
  return 0;
}

int rename_course(const Arguments& arguments) {
  const Course course = course::rename_user_course(arguments.subject.value_or(""), arguments.import.name.value_or(""));
  fmt::print("{} is now called \"{}\".\n", course.id, course.name);
  return 0;
}

int delete_course(const Arguments& arguments) {
  const std::string id = course::find_course(course::load_catalogue(), arguments.subject.value_or("")).id;
  if (!arguments.yes) throw io::InputError(fmt::format("deleting {} cannot be undone; add --yes to do it", id));
  course::delete_user_course(id);
  fmt::print("Deleted {}.\n", id);
  return 0;
}

int show_course(const Arguments& arguments) {
  const Course course = subject_course(arguments);
  const course::Site site = course::make_site(course);
  const track::Track& track = *site.track;
  const bool for_karts = track.closed() && track.length_m() <= course::kLongestKartTrackM;
  const sim::CarSpec car = *cars::open_car(arguments.car.value_or(for_karts ? "kart" : "f1"));
  const sim::Plan plan = sim::make_plan(track, car);
  const std::string credit =
      course.licence.empty() ? course.credit : fmt::format("{} ({})", course.credit, course.licence);
  const charts::MapCaption caption{course.name, map_facts(track, plan, course, car), credit};
  const fs::path output = output_file(arguments);
  if (arguments.guide || charts::names_a_pdf(output)) {
    const sim::World world =
        sim::make_world({.track = site.track, .entrants = {{.car = std::make_shared<const sim::CarSpec>(car)}}},
                        std::make_shared<const sim::Plan>(plan));
    charts::save_page(charts::guide_page(world.context(0), caption, arguments.mph), output);
  } else {
    charts::course_map(track, plan, caption).save_png(output);
  }
  return 0;
}

int check_courses(const Arguments& arguments) {
  const course::Catalogue catalogue =
      arguments.subject ? course::Catalogue{{subject_course(arguments)}} : course::load_catalogue();
  std::vector<std::string> problems = catalogue.problems;
  for (const Course& course : catalogue.courses) {
    const std::vector<std::string> faults = course::check_course(course);
    if (faults.empty()) fmt::print("{}: ok\n", course.id);
    problems.insert(problems.end(), faults.begin(), faults.end());
  }
  std::fflush(stdout);
  for (const std::string& problem : problems) io::warn(problem);
  return problems.empty() ? 0 : kBadInput;
}

int remake_calendar(const Arguments& arguments) {
  const std::vector<Course> courses = make_calendar(arguments.subject.value_or(""), arguments.data_dir.value_or(""));
  io::write_atomically(output_file(arguments), course::courses_text(courses));
  fmt::print("Saved {} courses.\n", courses.size());
  return 0;
}

}  // namespace ortholap::course_tool
