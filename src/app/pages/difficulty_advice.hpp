#pragma once

#include <optional>
#include <string>

#include "app/menu/row.hpp"
#include "app/pages/course_choice.hpp"
#include "app/pages/course_facts.hpp"

namespace ortholap::app {

// The difficulty that the player's records suggest, with the assists that they have chosen.
class DifficultyAdvice {
 public:
  DifficultyAdvice(CourseChoice choice, const GroundSources& sources) : choice_(choice), facts_(sources) {}

  // It goes by the best lap on that course, or with none there by the other courses. Enter takes the suggestion.
  Row row(int& difficulty, const course::Course* course, const sim::CarPtr& car);

  // As CourseFacts'.
  bool update() { return facts_.update(); }
  void refresh() { facts_.refresh(); }

 private:
  struct Suggestion {
    int difficulty = 0;
    std::string grounds;
  };

  std::optional<Suggestion> suggest(const course::Course* course, const sim::CarSpec& car);

  CourseChoice choice_;
  CourseFacts facts_;
};

}  // namespace ortholap::app
