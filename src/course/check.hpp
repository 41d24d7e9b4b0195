#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace ortholap::course {

// Something that would spoil a race.
struct Fault {
  std::string field;  // of the course file; empty when the course cannot be laid out at all
  std::string words;  // the cause and the remedy
  std::optional<geo::Wpos> place;
  std::string sentence = words;  // the same for someone who sees the place on a map, and not the file
};

// Among them: roads that overlap, and a turn that no car can take. None for a good course.
std::vector<Fault> find_faults(const Course& course);

// The same, each as a line with the file and the field.
std::vector<std::string> check_course(const Course& course);

}  // namespace ortholap::course
