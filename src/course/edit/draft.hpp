#pragma once

#include <memory>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/route/street_route.hpp"

namespace ortholap::course {

inline constexpr int kDraftFileVersion = 1;

// Work that has not been saved: a course that is being edited, or else the clicks of a route.
struct Draft {
  std::shared_ptr<const Course> course;
  std::string replaces;  // the id of the user's course that it changes; empty for a new one
  std::vector<Waypoint> route;

  geo::Wpos place() const { return course ? course->grid : route.front().place; }
};

std::string draft_text(const Draft& draft);
// Throws io::InputError with the file, the field and the remedy.
Draft parse_draft(std::string bytes, const std::string& file_name);

}  // namespace ortholap::course
