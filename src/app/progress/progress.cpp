#include "app/progress/progress.hpp"

#include <algorithm>

namespace ortholap::app {

int CourseProgress::steps_done() const { return static_cast<int>(std::count(steps.begin(), steps.end(), true)); }

std::optional<LadderStep> CourseProgress::next_step() const {
  for (const LadderStepInfo& each : kLadder) {
    if (!has(each.step)) return each.step;
  }
  return std::nullopt;
}

laps::Medal CourseProgress::medal(const std::string& car) const {
  const auto found = medals.find(car);
  return found != medals.end() ? found->second : laps::Medal::none;
}

void CourseProgress::merge(const CourseProgress& other) {
  for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = steps[i] || other.steps[i];
  for (const auto& [car, won] : other.medals) medals[car] = std::max(medal(car), won);
}

CourseProgress Progress::on(const std::string& course) const {
  const auto found = courses.find(course);
  return found != courses.end() ? found->second : CourseProgress{};
}

void Progress::merge(const Progress& other) {
  lesson_done = lesson_done || other.lesson_done;
  for (const auto& [id, course] : other.courses) courses[id].merge(course);
  for (const auto& [day, lap_ms] : other.daily_ms) {
    std::int64_t& best_ms = daily_ms.try_emplace(day, lap_ms).first->second;
    best_ms = std::min(best_ms, lap_ms);
  }
}

laps::Medal medal_with(sim::Assists assists, laps::Medal by_time) {
  return assists >= sim::Assists::braking ? std::min(by_time, laps::Medal::silver) : by_time;
}

CourseProgress earned_by(const sim::Lap& lap, sim::Assists assists, const std::string& car, double ideal_s) {
  CourseProgress earned;
  if (!lap.valid() || lap.rewound || lap.through_pits) return earned;
  earned.pass(LadderStep::clean_lap);
  if (assists <= sim::Assists::line) earned.pass(LadderStep::own_braking);
  if (assists == sim::Assists::off) earned.pass(LadderStep::no_line);
  const laps::Medal medal = medal_with(assists, laps::medal_for(lap.time_ms, ideal_s));
  if (lap.can_set_record() && medal != laps::Medal::none) {
    earned.pass(LadderStep::bronze);
    earned.medals[car] = medal;
  }
  return earned;
}

}  // namespace ortholap::app
