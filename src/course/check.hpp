#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"

namespace ortholap::course {

// What would spoil a race on this course: each a line with the file, the field and the remedy. None for a good one.
std::vector<std::string> check_course(const Course& course);

}  // namespace ortholap::course
