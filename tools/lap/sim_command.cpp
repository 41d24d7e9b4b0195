#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "cars/garage.hpp"
#include "cli/values.hpp"
#include "commands.hpp"
#include "course/catalogue.hpp"
#include "course/site.hpp"
#include "geo/units.hpp"
#include "io/error.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "laps/files/export.hpp"
#include "laps/flying_lap.hpp"
#include "sim/upkeep/upkeep_step.hpp"

namespace ortholap::lap_tool {
namespace {

struct SimOptions {
  std::optional<std::string> course;
  std::optional<std::string> trace_file;
  sim::CarPtr car;
  sim::Weather weather = sim::Weather::dry;
  bool json = false;
};

// The lap's time, then each sector's.
using LapTimes = std::vector<double>;

LapTimes times_of(const sim::Lap& lap) {
  LapTimes times_s{lap.time_ms / 1000.0};
  for (const std::int64_t sector_ms : lap.sectors_ms) times_s.push_back(sector_ms / 1000.0);
  return times_s;
}

void print_times(std::string_view name, const LapTimes& times_s, std::string_view note) {
  fmt::print("{:<8}", name);
  for (const double time_s : times_s) fmt::print("{:>10}", io::format_lap_time(time_s));
  fmt::print("{}{}\n", note.empty() ? "" : "  ", note);
}

void print_beside_pole(const LapTimes& driven_s, const course::Pole& pole) {
  LapTimes pole_s{pole.time_s};
  if (pole.sectors_s.size() + 1 == driven_s.size()) {
    pole_s.insert(pole_s.end(), pole.sectors_s.begin(), pole.sectors_s.end());
  }
  print_times("pole", pole_s, fmt::format("{} {}", io::printable(pole.driver), pole.year));
  fmt::print("{:<8}", "gap");
  for (std::size_t column = 0; column < pole_s.size(); ++column) {
    fmt::print("{:>+9.2f}%", 100.0 * (driven_s[column] / pole_s[column] - 1.0));
  }
  fmt::print("\n");
}

void print_sim_table(const course::Course& course, const sim::CarSpec& car, const sim::Plan& plan,
                     const sim::Lap& ideal, const laps::Trace& driven) {
  const auto [slowest, fastest] =
      std::minmax_element(driven.samples.begin(), driven.samples.end(),
                          [](const laps::Sample& a, const laps::Sample& b) { return a.speed_mps < b.speed_mps; });
  const bool has_wing = car.aero.max_lift_area_m2 > car.aero.min_lift_area_m2;
  fmt::print("{}: {}{}, {:.0f} m driven, {:.0f} to {:.0f} km/h\n\n", io::printable(course.name), car.id,
             has_wing ? fmt::format(" with {:.0f}% wing", 100.0 * plan.wing_level) : "",
             driven.samples.back().distance_m, geo::mps_to_kmh(slowest->speed_mps),
             geo::mps_to_kmh(fastest->speed_mps));

  fmt::print("{:>18}", "lap");
  for (std::size_t sector = 1; sector <= ideal.sectors_ms.size(); ++sector) {
    fmt::print("{:>10}", fmt::format("sector {}", sector));
  }
  fmt::print("\n");
  print_times("ideal", times_of(ideal), "");
  print_times("driven", times_of(driven.lap), driven.lap.valid() ? "" : "void");
  if (const auto pole = course.pole_of_year(car.season)) {
    print_beside_pole(times_of(driven.lap), *pole);
  } else if (course.known_lap) {
    print_times("known", {course.known_lap->time_s}, io::printable(course.known_lap->label()));
  }
}

int run_sim(const SimOptions& options) {
  const course::Catalogue catalogue = course::load_catalogue();
  const course::Course course = course::open_course(catalogue, *options.course);
  const course::Site site = course::make_site(course);
  if (!site.track->has_road()) {
    throw io::InputError(fmt::format("{} has no centreline to drive; make a course with ortholap-course import",
                                     io::printable(course.name)));
  }
  const sim::CarPtr car = options.car ? options.car : cars::shipped_car(cars::kDefaultCar);
  const auto plan = std::make_shared<const sim::Plan>(sim::make_plan(*site.track, *car));
  const bool wet = options.weather == sim::Weather::wet;
  const sim::Lap ideal = laps::ideal_trace(*site.track, wet ? sim::wet_plan(*site.track, *car, *plan) : *plan).lap;
  const laps::Trace driven = laps::drive_flying_lap(site.track, car, plan, options.weather);

  if (options.trace_file) io::write_atomically(*options.trace_file, laps::trace_csv(driven, site.frame.origin()));
  if (options.json) {
    fmt::print("{}", io::json_text({{"ideal", laps::lap_json(ideal)}, {"driven", laps::lap_json(driven.lap)}}));
  } else {
    print_sim_table(course, *car, *plan, ideal, driven);
    if (!plan->braking_points_s_m.empty()) {
      fmt::print("\n{}brakes at {:.0f} m\n", options.weather == sim::Weather::dry ? "" : "in the dry, ",
                 fmt::join(plan->braking_points_s_m, ", "));
    }
  }
  return 0;
}

}  // namespace

void add_sim_command(cli::Command& program) {
  const auto options = std::make_shared<SimOptions>();
  program
      .subcommand("sim", "Compute the ideal lap and let the autopilot drive it, beside the real pole",
                  [options] { return run_sim(*options); })
      .text("COURSE", "", "An id, an alias or a course file", options->course)
      .required()
      .option("--car", "ID|FILE", "f1 (default), f1-2026, gt3, road, kart, or a car file",
              [options](const std::string& name) { options->car = cars::open_car(name); })
      .option("--weather", "dry|wet|changing",
              "A dry road (default), heavy rain, or the first lap of seed 1's changing weather",
              [options](const std::string& name) {
                options->weather = static_cast<sim::Weather>(cli::parse_choice(name, sim::kWeatherNames));
              })
      .text("--trace", "FILE.csv", "Write the driven lap's telemetry", options->trace_file)
      .flag("--json", "Print JSON", options->json);
}

}  // namespace ortholap::lap_tool
