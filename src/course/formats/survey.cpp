#include "course/formats/survey.hpp"

#include <nlohmann/json.hpp>

#include "course/formats/readers.hpp"

namespace ortholap::course {

Survey read_survey(const std::string& text, const std::string& file_name) {
  Survey survey{.file_name = file_name};
  const io::Json json = io::parse_json(text, file_name);
  read_geojson(io::JsonField(json, file_name), survey);
  return survey;
}

}  // namespace ortholap::course
