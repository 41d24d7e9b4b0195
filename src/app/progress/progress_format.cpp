#include "app/progress/progress_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "io/json.hpp"
#include "io/text.hpp"

namespace ortholap::app {
namespace {

LadderStep read_step(const io::JsonField& field) {
  const std::string name = field.text();
  for (const LadderStepInfo& each : kLadder) {
    if (each.name == name) return each.step;
  }
  field.fail("names no step; use clean_lap, bronze, own_braking, no_line or corner_names");
}

laps::Medal read_medal(const io::JsonField& field) {
  const auto* found = std::find(laps::kMedalNames.begin(), laps::kMedalNames.end(), field.text());
  if (found == laps::kMedalNames.end()) field.fail("names no medal; use bronze, silver or gold");
  return static_cast<laps::Medal>(found - laps::kMedalNames.begin());
}

CourseProgress read_course_progress(const io::JsonField& field) {
  CourseProgress course;
  for (const io::JsonField& step : field["steps"].items(kLadder.size())) course.pass(read_step(step));
  const io::JsonField medals = field["medals"];
  for (const std::string& car : medals.keys()) course.medals[car] = read_medal(medals[car]);
  return course;
}

}  // namespace

Progress parse_progress(std::string bytes, const std::string& file_name) {
  const io::Json json = io::parse_json(io::decode_text(std::move(bytes)), file_name);
  const io::JsonField root(json, file_name);
  if (const int version = root.version(std::numeric_limits<int>::max()); version > kProgressVersion) {
    throw NewerProgress(fmt::format("{}: version {} is newer than this program; upgrade Ortholap", file_name, version));
  }
  Progress progress{.lesson_done = root["lesson_done"].boolean()};
  const io::JsonField courses = root["courses"];
  for (const std::string& id : courses.keys()) progress.courses[id] = read_course_progress(courses[id]);
  if (const std::optional<io::JsonField> days = root.find("daily_ms")) {
    for (const std::string& day : days->keys())
      progress.daily_ms[day] = (*days)[day].integer(1, std::numeric_limits<std::int32_t>::max());
  }
  return progress;
}

std::string progress_text(const Progress& progress) {
  using Json = io::OrderedJson;
  Json courses = Json::object();
  for (const auto& [id, course] : progress.courses) {
    Json entry{{"steps", Json::array()}, {"medals", Json::object()}};
    for (const LadderStepInfo& each : kLadder) {
      if (course.has(each.step)) entry["steps"].push_back(each.name);
    }
    for (const auto& [car, medal] : course.medals)
      entry["medals"][car] = laps::kMedalNames[static_cast<std::size_t>(medal)];
    courses[id] = std::move(entry);
  }
  Json root{{"version", kProgressVersion}, {"lesson_done", progress.lesson_done}, {"courses", courses}};
  if (!progress.daily_ms.empty()) root["daily_ms"] = progress.daily_ms;
  return io::json_text(root);
}

}  // namespace ortholap::app
