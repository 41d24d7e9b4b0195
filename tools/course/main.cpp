// ortholap-course: makes, lists, draws and checks courses.

#include <algorithm>

#include "cli/command.hpp"
#include "cli/values.hpp"
#include "commands.hpp"
#include "course/route/route_finder.hpp"

namespace {

using namespace ortholap;
using course_tool::Arguments;

constexpr const char* kCourseHelp = "An id, an alias or a course file";

std::vector<int> place_numbers(const std::string& typed) {
  std::vector<int> numbers;
  for (std::size_t from = 0; from <= typed.size();) {
    const std::size_t comma = std::min(typed.find(',', from), typed.size());
    numbers.push_back(
        static_cast<int>(cli::parse_integer(typed.substr(from, comma - from), 1, course::kMostWaypoints)));
    from = comma + 1;
  }
  return numbers;
}

cli::Command& with_making_options(cli::Command& command, Arguments& given) {
  course::ImportOptions& options = given.import;
  return command.text("--output", "COURSE.json", "Write it here, not among your courses", given.output)
      .flag("--replace", "Write over your course of the same id", given.replace)
      .flag("--json", "Print the id, name and length as JSON", given.json)
      .text("--name", "NAME", "The course's name, from which its id comes", options.name)
      .flag("--reverse", "Drive it the other way", options.reverse)
      .place("--finish", "Where the finish line is", options.finish)
      .place("--sector1", "Where the first sector ends", given.sector1)
      .place("--sector2", "Where the second ends", given.sector2)
      .number("--width", "M", "The road's width", course::kMinWidthM, course::kMaxWidthM, options.width_m)
      .text("--terrain", "SOURCE", "Take heights from these tiles: mapterhorn, a URL template, a folder or an archive",
            given.terrain)
      .text("--cache", "DIR", "The tile cache", given.cache_dir)
      .flag("--offline", "Use only the tiles that the cache holds", given.offline)
      .flag("--flat", "Leave out all heights", options.flat)
      .flag("--street", "A street circuit, with walls", options.street)
      .integer("--layout", "N", "Which of the listed layouts to take", 1, 100, options.layout)
      .number("--length", "M", "Take the layout nearest this length", course::kMinLengthM, course::kMaxLengthM,
              options.length_m)
      .flag("--circuit", "Join the ends, however far apart", given.circuit)
      .flag("--stage", "Point to point, even if the ends meet", given.stage);
}

void add_makers(cli::Command& program, Arguments& given) {
  with_making_options(
      program.subcommand("import", "Make a course from a track file", [&] { return course_tool::import_course(given); })
          .text("FILE", "", "GeoJSON, Overpass JSON, GPX, KML, CSV, VBOX or a course file", given.subject)
          .required(),
      given)
      .text("--blend", "FILE", "A second tracing of the same road, to average with", given.blend);
  with_making_options(
      program
          .subcommand("route", "Make a course along a map's streets", [&] { return course_tool::route_course(given); })
          .places("PLACE", "Places to pass in turn. One alone gives its raceway, or with --length a lap near it",
                  given.places)
          .required()
          .text("--map", "SOURCE", "Vector tiles: an id, a URL template, a TileJSON address, a folder or an archive",
                given.map)
          .option("--freehand", "N,N", "Run straight to these places, counted from 1, wherever the streets are",
                  [&](const std::string& typed) { given.freehand = place_numbers(typed); })
          .flag("--no-raceways", "Keep to ordinary streets", given.no_raceways),
      given);
}

void add_keepers(cli::Command& program, Arguments& given) {
  program
      .subcommand("copy", "Write a course as one file, to send or to edit",
                  [&] { return course_tool::copy_course(given); })
      .text("COURSE", "", kCourseHelp, given.subject)
      .required()
      .text("--output", "COURSE.json", "Where to write", given.output)
      .required();
  program
      .subcommand("rename", "Give one of your courses another name", [&] { return course_tool::rename_course(given); })
      .text("COURSE", "", "Its id, which stays", given.subject)
      .required()
      .text("NAME", "", "The new name", given.import.name)
      .required();
  program.subcommand("delete", "Delete one of your courses", [&] { return course_tool::delete_course(given); })
      .text("COURSE", "", "Its id", given.subject)
      .required()
      .flag("--yes", "Confirm it", given.yes);
}

void add_readers(cli::Command& program, Arguments& given) {
  program.subcommand("list", "List the shipped courses and yours", [&] { return course_tool::list_courses(given); })
      .flag("--json", "Print the ids, names and lengths as JSON", given.json);
  program
      .subcommand("export", "Write the centreline, gates, corners, pit lane and zones as GeoJSON",
                  [&] { return course_tool::export_course(given); })
      .text("COURSE", "", kCourseHelp, given.subject)
      .required()
      .text("--output", "FILE.geojson", "Where to write", given.output)
      .required();
  program
      .subcommand("show", "Draw a map with corners, sectors and the racing line",
                  [&] { return course_tool::show_course(given); })
      .text("COURSE", "", kCourseHelp, given.subject)
      .required()
      .text("--output", "FILE.png", "Where to write; a name that ends in .pdf gives the guide", given.output)
      .required()
      .flag("--guide", "Write the guide to every corner, as one page to print", given.guide)
      .flag("--mph", "Give the guide's speeds in miles an hour", given.mph)
      .option("--car", "ID|FILE", "Whose line to draw (default: kart on a kart track, or f1)",
              [&](const std::string& typed) { given.car = typed; });
  program
      .subcommand("check", "Look for mistakes in one course, or in all",
                  [&] { return course_tool::check_courses(given); })
      .text("COURSE", "", kCourseHelp, given.subject);
}

void add_calendar(cli::Command& program, Arguments& given) {
  program.subcommand("calendar", "Make the shipped courses again", [&] { return course_tool::remake_calendar(given); })
      .text("RECIPE", "", "The list of courses and their known facts", given.subject)
      .required()
      .text("--data", "DIR", "The tracings and tables that the recipe names", given.data_dir)
      .required()
      .text("--output", "FILE.json", "Where to write", given.output)
      .required();
}

}  // namespace

int main(int argc, char** argv) {
  Arguments given;
  cli::Command program("ortholap-course", "Makes, lists, draws and checks Ortholap's courses.");
  add_makers(program, given);
  add_readers(program, given);
  add_keepers(program, given);
  add_calendar(program, given);
  return program.run(argc, argv);
}
