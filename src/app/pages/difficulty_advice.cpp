#include "app/pages/difficulty_advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "io/text.hpp"
#include "sim/rivals/difficulty.hpp"

namespace ortholap::app {

std::optional<DifficultyAdvice::Suggestion> DifficultyAdvice::suggest(const course::Course* course,
                                                                      const sim::CarSpec& car) {
  const laps::RecordClass of{laps::record_name(car), choice_.settings.assists};
  const auto on = [&](const course::Course& where) -> std::optional<Suggestion> {
    const laps::Bests* bests = facts_.bests(where, of);
    if (bests == nullptr || !bests->current || bests->current->ideal_s <= 0.0) return std::nullopt;
    const double lap_s = laps::to_seconds(bests->current->lap_ms);
    return {{sim::suggest_difficulty(lap_s, bests->current->ideal_s),
             fmt::format("Your best lap here, {}, suggests", io::format_lap_time(lap_s))}};
  };
  if (course != nullptr) {
    if (facts_.bests(*course, of) == nullptr) return std::nullopt;  // not read yet
    if (std::optional<Suggestion> here = on(*course)) return here;
  }
  std::vector<int> elsewhere;
  for (const course::Course& other : choice_.catalogue.courses) {
    if (const std::optional<Suggestion> there = on(other)) elsewhere.push_back(there->difficulty);
  }
  if (elsewhere.empty()) return std::nullopt;
  std::sort(elsewhere.begin(), elsewhere.end());
  return {{elsewhere[(elsewhere.size() - 1) / 2], "Your best laps so far suggest"}};
}

Row DifficultyAdvice::row(int& difficulty, const course::Course* course, const sim::CarPtr& car) {
  Row made =
      percent_row("Difficulty", "From a beginner's pace to pole pace. Set a lap time to get a suggestion.", difficulty);
  const std::optional<Suggestion> suggestion = car ? suggest(course, *car) : std::nullopt;
  if (!suggestion) return made;
  made.label = fmt::format("Difficulty (try {})", suggestion->difficulty);
  made.help = fmt::format("{} {}%. Choose this row to take it.", suggestion->grounds, suggestion->difficulty);
  made.activate = [&difficulty, suggested = suggestion->difficulty] { difficulty = suggested; };
  return made;
}

}  // namespace ortholap::app
