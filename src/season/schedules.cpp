#include "season/schedules.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "course/site.hpp"
#include "io/error.hpp"
#include "sim/grand_prix.hpp"

namespace ortholap::season {
namespace {

// Short laps and room to pass, from the simplest to the hardest.
const std::array<std::string, 4> kCupCourses{"spielberg", "monza", "interlagos", "suzuka"};

// A broken course must not keep the others off the page. What is wrong with it is said when its round is to start.
double lap_length_m(const course::Course& course) {
  constexpr double kUsualLapM = 5000.0;
  try {
    return course::quick_length_m(course);
  } catch (const io::InputError&) {
    return kUsualLapM;
  }
}

std::vector<Round> rounds_at(const course::Catalogue& catalogue, std::span<const course::Calendar> calendars,
                             std::span<const std::string> ids) {
  std::vector<Round> rounds;
  for (const std::string& id : ids) {
    const course::Course* course = course::course_named(catalogue, id);
    if (course != nullptr && can_hold_race(*course)) rounds.push_back(round_at(*course, calendars));
  }
  return rounds;
}

}  // namespace

bool can_hold_race(const course::Course& course) { return !course.centreline.empty(); }

Round round_at(const course::Course& course, std::span<const course::Calendar> calendars) {
  for (auto calendar = calendars.rbegin(); calendar != calendars.rend(); ++calendar) {
    for (const course::GrandPrix& prix : calendar->rounds) {
      if (prix.course == course.id) return {prix.name, course.id, std::min(prix.laps, kMaxRealLaps)};
    }
  }
  const double laps = course.closed ? std::ceil(sim::kGrandPrixM / lap_length_m(course)) : 1.0;
  return {course.name, course.id, static_cast<int>(std::min<double>(laps, kMaxRealLaps))};
}

std::vector<Schedule> schedules(const course::Catalogue& catalogue, std::span<const course::Calendar> calendars,
                                std::span<const std::string> own_courses) {
  std::vector<Schedule> all{{std::string(kCup), "Short cup", "", rounds_at(catalogue, calendars, kCupCourses)}};
  for (const course::Calendar& calendar : calendars) {
    const std::string year = std::to_string(calendar.year);
    Schedule schedule{year, year + " season", calendar.car};
    for (const course::GrandPrix& prix : calendar.rounds)
      schedule.rounds.push_back({prix.name, prix.course, std::min(prix.laps, kMaxRealLaps), prix.sprint});
    all.push_back(std::move(schedule));
  }
  all.push_back({std::string(kOwnList), "Your own season", "", rounds_at(catalogue, calendars, own_courses)});
  return all;
}

}  // namespace ortholap::season
