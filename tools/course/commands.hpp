#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/import/importer.hpp"
#include "io/json.hpp"

// The subcommands' work. Each returns the exit status.
namespace ortholap::course_tool {

struct Arguments {
  std::optional<std::string> subject;  // a course, a track file or a recipe
  std::optional<std::string> output;
  std::optional<std::string> data_dir;
  std::optional<std::string> blend;
  std::optional<std::string> car;
  std::optional<std::string> map;
  std::optional<std::string> terrain;
  std::optional<std::string> cache_dir;
  std::optional<geo::Wpos> sector1;
  std::optional<geo::Wpos> sector2;
  std::vector<geo::Wpos> places;  // of a route
  std::vector<int> freehand;      // among those, from 1
  bool no_raceways = false;
  bool yes = false;
  bool offline = false;
  bool json = false;
  bool guide = false;
  bool mph = false;
  bool circuit = false;
  bool stage = false;
  bool replace = false;
  course::ImportOptions import;
};

// Throws io::InputError if it is the input.
std::filesystem::path output_file(const Arguments& arguments);
io::OrderedJson summary_json(const course::Course& course, double length_m);

int list_courses(const Arguments& arguments);
int import_course(const Arguments& arguments);
int route_course(const Arguments& arguments);
int copy_course(const Arguments& arguments);
int rename_course(const Arguments& arguments);
int delete_course(const Arguments& arguments);
int export_course(const Arguments& arguments);
int show_course(const Arguments& arguments);
int check_courses(const Arguments& arguments);
int remake_calendar(const Arguments& arguments);

}  // namespace ortholap::course_tool
