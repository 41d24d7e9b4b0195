#include "arguments.hpp"

#include <fmt/format.h>

#include "course/catalogue.hpp"
#include "io/error.hpp"
#include "io/text.hpp"

namespace ortholap::prefetch {
namespace {

tiles::Area area_of(const course::Course& course, std::optional<double> margin_m) {
  tiles::Area area{io::printable(course.name), course.centreline, course.closed, margin_m};
  if (!area.path.empty()) return area;
  // With no centreline, the timing lines are all that tells where the road runs.
  area.path.push_back(course.grid);
  for (const course::TimingLine& line : course.sectors) area.path.push_back(line.left);
  return area;
}

}  // namespace

tiles::ImageryOptions imagery_options(const Arguments& arguments) {
  tiles::ImageryOptions options{.source = arguments.try_source.value_or(arguments.tiles.value_or("")),
                                .cache_dir = arguments.cache_dir.value_or("")};
  options.max_zoom = arguments.max_zoom.value_or(options.max_zoom);
  return options;
}

std::vector<tiles::Area> chosen_areas(const Arguments& arguments) {
  if (int{arguments.course.has_value()} + int{arguments.all} + int{arguments.at.has_value()} > 1) {
    throw io::InputError("a course, --all and --at each choose the area; give only one of them");
  }
  if (arguments.radius_m && !arguments.at) throw io::InputError("--radius needs --at; for a course, use --margin");
  if (arguments.at) {
    std::optional<double> reach_m = arguments.margin_m;
    if (arguments.radius_m) reach_m = *arguments.radius_m + reach_m.value_or(0.0);
    return {{.name = fmt::format("the area round {:.5f},{:.5f}", arguments.at->lat_deg, arguments.at->lng_deg),
             .path = {*arguments.at},
             .margin_m = reach_m}};
  }
  if (!arguments.course && !arguments.all) return {};

  const course::Catalogue catalogue = course::load_catalogue();
  if (arguments.course) return {area_of(course::open_course(catalogue, *arguments.course), arguments.margin_m)};
  for (const std::string& problem : catalogue.problems) fmt::print(stderr, "Left out: {}\n", problem);
  std::vector<tiles::Area> areas;
  areas.reserve(catalogue.courses.size());
  for (const course::Course& course : catalogue.courses) areas.push_back(area_of(course, arguments.margin_m));
  return areas;
}

}  // namespace ortholap::prefetch
