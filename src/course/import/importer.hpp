#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "course/formats/survey.hpp"

namespace ortholap::course {

// What the user knows better than the file. Everything else is worked out.
struct ImportOptions {
  std::optional<std::string> name;
  std::optional<int> layout;       // among those that the importer lists, from 1
  std::optional<double> length_m;  // chooses the layout nearest to it
  std::optional<bool> closed;
  bool reverse = false;
  bool street = false;
  bool flat = false;  // leaves out the file's heights
  std::optional<double> width_m;
  std::optional<geo::Wpos> finish;
  std::vector<geo::Wpos> sectors;  // in driving order; two of them and a finish also settle the direction
  std::optional<Survey> blend;     // a second tracing of the same road
};

struct Import {
  Course course;
  std::vector<std::string> notes;  // what was chosen, and how to choose otherwise
};

// A track file, or a course file, which is checked and brought to today's form. Throws io::InputError, which for
// an ambiguous file lists the candidates.
Import import_survey(const Survey& survey, const ImportOptions& options);

// Unless it has that credit already.
void add_credit(const std::string& credit, Course& course);

inline Import import_log(const logs::Log& log, const ImportOptions& options) {
  return import_survey(survey_of(log), options);
}

}  // namespace ortholap::course
