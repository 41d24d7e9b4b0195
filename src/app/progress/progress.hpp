#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "laps/records/medals.hpp"
#include "sim/race/lap.hpp"
#include "sim/setup.hpp"

// What the player has achieved. It only ever grows, so two copies always merge without loss.
namespace ortholap::app {

enum class LadderStep : std::uint8_t { clean_lap, bronze, own_braking, no_line, corner_names };

struct LadderStepInfo {
  LadderStep step;
  std::string_view name;  // in the file
  std::string_view title;
  std::string_view task;
  std::optional<sim::Assists> assists;  // with which it is offered; none for the quiz
};

inline constexpr std::array<LadderStepInfo, 5> kLadder{{
    {LadderStep::clean_lap, "clean_lap", "Finish a clean lap",
     "Get round without leaving the track or rewinding. The car helps you to brake and to steer.", sim::Assists::full},
    {LadderStep::bronze, "bronze", "Earn bronze",
     "Set a flying lap within 120% of the ideal. The steering is yours now, and the car still helps you to brake.",
     sim::Assists::braking},
    {LadderStep::own_braking, "own_braking", "Brake for yourself",
     "Finish a clean lap with only the line to help. Brake at its red bars. From here on you can win gold.",
     sim::Assists::line},
    {LadderStep::no_line, "no_line", "Drive without the line",
     "Finish a clean lap with no help at all. Take your braking points from the boards.", sim::Assists::off},
    {LadderStep::corner_names, "corner_names", "Name the corners",
     "A blank map marks one corner after another. Get four in five right.", std::nullopt},
}};

inline const LadderStepInfo& info_of(LadderStep step) { return kLadder[static_cast<std::size_t>(step)]; }

struct CourseProgress {
  std::array<bool, kLadder.size()> steps{};
  std::map<std::string, laps::Medal> medals;  // by laps::record_name of the car

  bool has(LadderStep step) const { return steps[static_cast<std::size_t>(step)]; }
  void pass(LadderStep step) { steps[static_cast<std::size_t>(step)] = true; }
  int steps_done() const;
  std::optional<LadderStep> next_step() const;  // the first that is not done
  laps::Medal medal(const std::string& car) const;

  void merge(const CourseProgress& other);
  friend bool operator==(const CourseProgress&, const CourseProgress&) = default;
};

struct Progress {
  bool lesson_done = false;
  std::map<std::string, CourseProgress> courses;  // by id
  std::map<std::string, std::int64_t> daily_ms;   // the best lap of each daily challenge, by its date

  CourseProgress on(const std::string& course) const;

  void merge(const Progress& other);
  friend bool operator==(const Progress&, const Progress&) = default;
};

// Gold needs the player's own braking: with braking help, a lap at gold's pace wins silver.
laps::Medal medal_with(sim::Assists assists, laps::Medal by_time);

// What one lap, driven by the player, earns.
CourseProgress earned_by(const sim::Lap& lap, sim::Assists assists, const std::string& car, double ideal_s);

}  // namespace ortholap::app
