// The figures of docs/tyres.md.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <functional>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "course/catalogue.hpp"
#include "course/site.hpp"
#include "race/test_laps.hpp"
#include "sim/upkeep/pit_stop.hpp"
#include "sim/upkeep/strategy.hpp"
#include "support/sandbox.hpp"
#include "support/solo.hpp"

namespace {

using namespace ortholap;
using sim::Compound;

// One numeric column of a reference file, by circuit.
std::map<std::string, double> reference_column(const std::string& file, int circuit_column, int value_column) {
  std::map<std::string, double> values;
  if (!test::reference_data_dir()) return values;
  std::ifstream in(*test::reference_data_dir() / file);
  std::string line;
  std::getline(in, line);
  while (std::getline(in, line)) {
    std::istringstream row(line);
    std::vector<std::string> cells;
    for (std::string cell; std::getline(row, cell, ',');) cells.push_back(cell);
    if (!cells.at(value_column).empty()) values[cells.at(circuit_column)] = std::stod(cells[value_column]);
  }
  return values;
}

// The circuits with a real pit lane, or the one that is named.
void for_circuits(const std::optional<std::string>& only,
                  const std::function<void(const std::string&, const test::TestLaps&)>& measure) {
  for (const course::Course& course : course::load_catalogue().courses) {
    const auto track = course::make_site(course).track;
    if (only ? course.id != *only : track->def().pit_lane.value_or(track::PitLaneDef{}).line.empty()) continue;
    measure(course.id, test::TestLaps(track));
    std::fflush(stdout);
  }
}

int run_laps(const std::optional<std::string>& only) {
  constexpr double kFuelKg = 100.0;
  std::array<std::vector<double>, 6> columns;
  const auto print_row = [&](const std::string& name, const auto& pick) {
    fmt::print("{:<18}", name);
    for (const std::vector<double>& column : columns) fmt::print(" {:>11.2f}", pick(column));
    fmt::print("\n");
  };
  fmt::print("{:<18} soft-med. s med.-hard s     10 kg s   inter's %     wets' %   wet lap %\n", "course");
  for_circuits(only, [&](const std::string& id, const test::TestLaps& laps) {
    const double soft_s = laps.dry_lap_s(Compound::soft);
    const double medium_s = laps.dry_lap_s(Compound::medium);
    const std::array row{medium_s - soft_s,
                         laps.dry_lap_s(Compound::hard) - medium_s,
                         (laps.dry_lap_s(Compound::soft, kFuelKg) - soft_s) * 10.0 / kFuelKg,
                         100.0 * laps.crossover_lap_s(Compound::soft, Compound::intermediate) / soft_s,
                         100.0 * laps.crossover_lap_s(Compound::intermediate, Compound::wet) / soft_s,
                         100.0 * laps.wet_lap_s() / soft_s};
    for (std::size_t i = 0; i < row.size(); ++i) columns[i].push_back(row[i]);
    print_row(id, [](const auto& column) { return column.back(); });
  });
  if (columns.front().empty()) return 1;
  for (std::vector<double>& column : columns) std::sort(column.begin(), column.end());
  print_row("least", [](const auto& column) { return column.front(); });
  print_row("median", [](const auto& column) { return column[column.size() / 2]; });
  print_row("most", [](const auto& column) { return column.back(); });
  return 0;
}

int run_stops(const std::optional<std::string>& only) {
  const std::map<std::string, double> real = reference_column("circuit-details/pits.csv", 0, 8);
  int compared = 0;
  int near = 0;
  fmt::print("{:<18} driven s foreseen s   real s  error s\n", "course");
  for_circuits(only, [&](const std::string& id, const test::TestLaps& laps) {
    sim::Setup setup = laps.setup();
    setup.wear = 1.0;
    const double loss_s = laps.stop_loss_s();
    fmt::print("{:<18} {:>8.1f} {:>10.1f}", id, loss_s,
               sim::stop_loss_s(sim::make_world(setup, laps.plan()).context(0)));
    if (real.contains(id)) {
      fmt::print(" {:>8.1f} {:>+8.1f}", real.at(id), loss_s - real.at(id));
      ++compared;
      near += std::abs(loss_s - real.at(id)) <= 2.5 ? 1 : 0;
    }
    fmt::print("\n");
  });
  fmt::print("within 2.5 s: {} of {}\n", near, compared);
  return 0;
}

int run_lanes() {
  int stops = 0;
  int faulty = 0;
  for (const course::Course& course : course::load_catalogue().courses) {
    const auto track = course::make_site(course).track;
    if (!track->pit_lane()) {
      fmt::print("{} has no pit lane\n", course.id);
      continue;
    }
    for (const char* car : {"f1", "f1-2026", "gt3", "road", "kart"}) {
      const test::TestLaps laps(track, car);
      for (const sim::Weather weather : {sim::Weather::dry, sim::Weather::wet}) {
        for (const int slot : {0, track::kGridSlots - 1}) {
          const std::vector<std::string> faults = laps.stop_faults(weather, slot);
          ++stops;
          if (faults.empty()) continue;
          ++faulty;
          fmt::print("{}, {}, {}, box {}: {}\n", course.id, car, weather == sim::Weather::wet ? "wet" : "dry", slot + 1,
                     fmt::join(faults, ", "));
        }
      }
    }
  }
  fmt::print("{} of {} stops had a fault\n", faulty, stops);
  return faulty == 0 ? 0 : 1;
}

std::string stints_text(const sim::Car& car) {
  std::string text;
  for (const sim::Stint& stint : car.upkeep.stints) {
    text += fmt::format(" {} from {}", sim::kCompoundNames.at(static_cast<std::size_t>(stint.compound)),
                        stint.from_lap + 1);
  }
  return text;
}

int run_plans(const std::optional<std::string>& only) {
  std::map<int, int> races_by_stops;
  for_circuits(only, [&](const std::string& id, const test::TestLaps& laps) {
    const double distance_m = id == "monaco" ? 260'000.0 : 305'000.0;
    const int count = static_cast<int>(std::ceil(distance_m / laps.setup().track->length_m()));
    const sim::World world = laps.full_distance(count);
    const sim::Car& car = world.cars.front();
    fmt::print("{:<18} {} laps, tyre work {:.2f}:{}\n", id, count, car.upkeep.tyre_work_m / car.body.odometer_m,
               stints_text(car));
    ++races_by_stops[car.upkeep.stops()];
  });
  for (const auto& [stops, races] : races_by_stops) fmt::print("{} stops: {} circuits\n", stops, races);
  return 0;
}

// The place that a car is told as it turns in, against the one that it has when it gets the wheel back. Nobody can
// foresee who else will stop, so it is told again each time that another turns in.
int run_field(const std::optional<std::string>& only) {
  constexpr int kLaps = 18;
  const auto track = course::make_site(course::open_course(course::load_catalogue(), only.value_or("spielberg"))).track;
  std::map<int, int> stops_by_error;
  for (const sim::Weather weather : {sim::Weather::dry, sim::Weather::changing}) {
    sim::Setup setup = test::Solo{.track = track, .laps = kLaps, .rivals = sim::kMaxRivals, .difficulty = 90};
    setup.weather = weather;
    setup.wear = sim::wear_for_distance(*track, kLaps);
    sim::Simulation simulation(setup);
    const sim::World& world = simulation.world();
    std::map<int, int> told;
    while (!sim::is_over(world)) {
      simulation.tick(std::nullopt);
      for (int car = 0; car < std::ssize(world.cars); ++car) {
        const bool stopping = world.cars[car].upkeep.stage != sim::PitStage::none;
        if (stopping && !told.contains(car)) {
          told[car] = 0;
          for (auto& [each, place] : told) place = sim::rejoin_position(world, each);
        }
        if (stopping || !told.contains(car)) continue;
        for (const sim::Standing& standing : sim::standings(world)) {
          if (standing.car == car) ++stops_by_error[std::abs(standing.position - told[car])];
        }
        told.erase(car);
      }
    }
    fmt::print("{}:\n", sim::kWeatherNames.at(static_cast<std::size_t>(weather)));
    for (const sim::Standing& standing : sim::standings(world)) {
      fmt::print("{:>3} {:>+6.1f} s:{}\n", standing.position, standing.gap_s, stints_text(world.cars[standing.car]));
    }
  }
  for (const auto& [error, stops] : stops_by_error)
    fmt::print("rejoined {} places from the one told: {} stops\n", error, stops);
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  std::optional<std::string> course;
  cli::Command command("ortholap-bench-tyres", "Measures tyres, fuel, rain and stops on the circuits of 2025.");
  command.subcommand("laps", "What compounds, fuel and rain do to a lap", [&] { return run_laps(course); })
      .text("course", "ID", "Only this course", course);
  command.subcommand("stops", "The time lost in a stop, beside the real one", [&] { return run_stops(course); })
      .text("course", "ID", "Only this course", course);
  command.subcommand("lanes", "Stop each car in every pit lane, wet and dry", run_lanes);
  command.subcommand("field", "Race 20 cars, and check where they rejoin", [&] { return run_field(course); })
      .text("course", "ID", "The course (default spielberg)", course);
  command.subcommand("plans", "Drive a Grand Prix on the crew's plan", [&] { return run_plans(course); })
      .text("course", "ID", "Only this course", course);
  return command.run(argc, argv);
}
