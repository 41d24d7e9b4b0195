// The figures of docs/racing.md.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>

#include "cli/command.hpp"
#include "cli/values.hpp"
#include "course/catalogue.hpp"
#include "course/site.hpp"
#include "race/made_up_races.hpp"
#include "race/race_audit.hpp"
#include "sim/line/tight_turn.hpp"
#include "sim/race/simulation.hpp"
#include "support/solo.hpp"

namespace {

using namespace ortholap;

struct Options {
  std::optional<std::string> course;
  std::optional<int> seeds;
  std::optional<int> first_seed;
  std::optional<int> difficulty;
  std::optional<int> laps;
  std::optional<std::string> car;
  sim::Limits limits = sim::Limits::track;
  sim::Weather weather = sim::Weather::dry;
  bool wear = false;
  bool damage = false;
};

template <typename Enum>
std::function<void(const std::string&)> choose(Enum& value, std::span<const std::string_view> names) {
  return [&value, names](const std::string& text) { value = static_cast<Enum>(cli::parse_choice(text, names)); };
}

void add_to(test::RaceAudit& total, const test::RaceAudit& race) {
  total.car_laps += race.car_laps;
  total.crashes += race.crashes;
  total.touches += race.touches;
  total.void_laps += race.void_laps;
  total.recoveries += race.recoveries;
  total.longest_stuck_s = std::max(total.longest_stuck_s, race.longest_stuck_s);
  total.longest_stand_s = std::max(total.longest_stand_s, race.longest_stand_s);
  total.penalties += race.penalties;
  total.stops += race.stops;
  total.ideal_laps += race.ideal_laps;
  total.player_position += race.player_position;
  total.faults.insert(total.faults.end(), race.faults.begin(), race.faults.end());
}

void print_heading() {
  fmt::print(
      "{:<24} car-laps crashes/lap touches/lap void laps recoveries penalties stops stuck s stood s places gained "
      "lap/ideal faults\n",
      "course");
}

void print_row(const std::string& name, const test::RaceAudit& total, double places_gained) {
  fmt::print("{:<24} {:>8} {:>11.4f} {:>11.3f} {:>9} {:>10} {:>9} {:>5} {:>7.1f} {:>7.1f} {:>13.1f} {:>9.3f} {:>6}\n",
             name, total.car_laps, 1.0 * total.crashes / total.car_laps, 1.0 * total.touches / total.car_laps,
             total.void_laps, total.recoveries, total.penalties, total.stops, total.longest_stuck_s,
             total.longest_stand_s, places_gained, total.ideal_laps / total.car_laps, total.faults.size());
  std::fflush(stdout);
}

std::vector<course::Course> chosen_courses(const Options& options) {
  const course::Catalogue catalogue = course::load_catalogue();
  return options.course ? std::vector{course::open_course(catalogue, *options.course)} : catalogue.courses;
}

sim::Setup race_on(const course::Course& course, const Options& options, int rivals) {
  sim::Setup setup = test::Solo{.track = course::make_site(course).track,
                                .car = options.car.value_or("f1"),
                                .limits = options.limits,
                                .laps = options.laps.value_or(3),
                                .rivals = rivals,
                                .difficulty = options.difficulty.value_or(test::Solo{}.difficulty)};
  setup.weather = options.weather;
  setup.wear = options.wear ? sim::wear_for_distance(*setup.track, setup.laps) : 0.0;
  setup.damage = options.damage;
  return setup;
}

int run_races(const Options& options) {
  const std::vector<course::Course> courses = chosen_courses(options);
  const int seeds = options.seeds.value_or(3);
  const auto gained = [](const test::RaceAudit& total, double races) {
    return track::kGridSlots - total.player_position / races;
  };
  print_heading();
  test::RaceAudit all;
  // No two races share a seed, so that each has its own weather.
  std::uint64_t seed = options.first_seed.value_or(1);
  for (const course::Course& course : courses) {
    sim::Setup setup = race_on(course, options, sim::kMaxRivals);
    test::RaceAudit here;
    for (int race = 0; race < seeds; ++race) {
      setup.seed = seed++;
      add_to(here, test::audit_race(setup));
    }
    print_row(course.id, here, gained(here, seeds));
    for (const std::string& fault : here.faults) fmt::print("  {}\n", fault);
    add_to(all, here);
  }
  print_row("all", all, gained(all, seeds * static_cast<double>(courses.size())));
  return all.faults.empty() ? 0 : 1;
}

// A row is named by its seed, car, number of cars, width and length. A star marks a turn too tight for the car.
int run_random(const Options& options) {
  print_heading();
  test::RaceAudit all;
  const int first = options.first_seed.value_or(1);
  for (int seed = first; seed < first + options.seeds.value_or(200); ++seed) {
    const sim::Setup setup = test::random_race(seed);
    const sim::CarSpec& car = *setup.entrants.front().car;
    const auto plan = std::make_shared<const sim::Plan>(sim::make_plan(*setup.track, car));
    const test::RaceAudit race = test::audit_race(setup, plan);
    print_row(
        fmt::format("{} {}{} {} {:.1f} {:.0f}", seed, car.id, sim::turn_too_tight(*setup.track, car, *plan) ? "*" : "",
                    setup.entrants.size(), 2.0 * setup.track->def().road.front().left_m, setup.track->length_m()),
        race, static_cast<double>(setup.entrants.size()) - race.player_position);
    if (!race.faults.empty()) fmt::print("  {}\n", race.faults.front());
    add_to(all, race);
  }
  print_row("all", all, 0.0);
  return all.faults.empty() ? 0 : 1;
}

int run_duels(const Options& options) {
  const int seeds = options.seeds.value_or(40);
  for (const course::Course& course : chosen_courses(options)) {
    const auto track = course::make_site(course).track;
    fmt::print("{:<18}", course.id);
    for (const double edge : {0.0, 0.01, 0.03}) {
      int passes = 0;
      for (int seed = 1; seed <= seeds; ++seed) passes += test::gets_by(test::close_pair(track, edge, seed), 3) ? 1 : 0;
      fmt::print("  {:.0f}% quicker: {:>2} of {}", 100.0 * edge, passes, seeds);
    }
    fmt::print("\n");
  }
  return 0;
}

// The drivers and the step, from the grid to the flag, on one thread. The median of five runs.
int run_speed(const Options& options) {
  const course::Course course = course::open_course(course::load_catalogue(), options.course.value_or("suzuka"));
  for (const int rivals : {0, sim::kMaxRivals}) {
    const sim::Simulation start(race_on(course, options, rivals));
    std::array<double, 5> ratios{};
    for (double& ratio : ratios) {
      sim::Simulation simulation = start;
      const auto began = std::chrono::steady_clock::now();
      while (!sim::is_over(simulation.world())) simulation.tick(std::nullopt);
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
      ratio = simulation.world().seconds() / taken.count();
    }
    std::sort(ratios.begin(), ratios.end());
    fmt::print("{}, {:>2} cars: {:.0f} times real time ({:.0f} to {:.0f})\n", course.id, rivals + 1, ratios[2],
               ratios.front(), ratios.back());
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  Options options;
  cli::Command command("ortholap-bench-race", "Measures races and the speed of the simulation.");
  command.subcommand("races", "Race 20 cars on each course, and audit the results", [&] { return run_races(options); })
      .text("course", "COURSE", "Only this course", options.course)
      .integer("--seeds", "N", "Races on each course (default 3)", 1, 1000, options.seeds)
      .integer("--first-seed", "N", "The seed of the first (default 1)", 0, 1'000'000, options.first_seed)
      .integer("--laps", "N", "Laps in each (default 3)", 1, 100, options.laps)
      .integer("--difficulty", "N", "The rivals' pace, 0 to 100 (default 50)", 0, 100, options.difficulty)
      .text("--car", "ID", "The car (default f1)", options.car)
      .option("--limits", "track|arcade|off", "The track limits (default track)",
              choose(options.limits, sim::kLimitsNames))
      .option("--weather", "dry|wet|changing", "The weather (default dry)", choose(options.weather, sim::kWeatherNames))
      .flag("--wear", "Wear the tyres as much as a Grand Prix does", options.wear)
      .flag("--damage", "Hard hits cost downforce", options.damage);
  command.subcommand("random", "Race on made-up small and narrow courses", [&] { return run_random(options); })
      .integer("--seeds", "N", "How many (default 200)", 1, 100'000, options.seeds)
      .integer("--first-seed", "N", "The seed of the first (default 1)", 0, 1'000'000, options.first_seed);
  command
      .subcommand("duels", "Count how often a quicker rival gets by in three laps", [&] { return run_duels(options); })
      .text("course", "COURSE", "Only this course", options.course)
      .integer("--seeds", "N", "Duels of each kind (default 40)", 1, 1000, options.seeds);
  command.subcommand("speed", "Time the simulation alone, with 1 car and with 20", [&] { return run_speed(options); })
      .text("course", "COURSE", "The course (default suzuka)", options.course)
      .option("--weather", "dry|wet|changing", "The weather (default dry)", choose(options.weather, sim::kWeatherNames))
      .flag("--wear", "Wear the tyres as much as a Grand Prix does", options.wear);
  return command.run(argc, argv);
}
