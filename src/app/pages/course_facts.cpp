#include "app/pages/course_facts.hpp"

#include "course/site.hpp"
#include "io/error.hpp"

namespace ortholap::app {
namespace {

laps::Bests bests_on(const course::Course& course, const laps::RecordClass& of) {
  if (!laps::has_records(laps::default_records_dir(), course.id)) return {};
  try {
    const course::Site site = course::make_site(course);
    laps::Bests bests =
        laps::peek_bests(laps::default_records_dir(), {course.id, course.name, site.frame.origin(), site.track}, of);
    if (bests.earlier) bests.earlier->trace = {};  // a menu has no ghost
    return bests;
  } catch (const io::InputError&) {
    return {};  // a start says what is wrong with the course
  }
}

}  // namespace

tiles::Area area_of(const course::Course& course) { return {course.name, course.rough_path(), course.closed}; }

const laps::Bests* CourseFacts::bests(const course::Course& course, const laps::RecordClass& of) {
  const BestsKey key{course.id, of.car, of.assists, of.wet};
  if (bests_asked_.insert(key).second) {
    reading_.post([this, &course, of, key] {
      arrivals_.put([this, key, bests = bests_on(course, of)] { bests_[key] = bests; });
    });
  }
  const auto found = bests_.find(key);
  return found != bests_.end() ? &found->second : nullptr;
}

const tiles::ImageryStatus* CourseFacts::ground(const course::Course& course) {
  if (ground_asked_.insert(course.id).second) {
    reading_.post([this, &course, imagery = sources_.imagery()] {
      const tiles::ImageryStatus read = tiles::ImageryGuide(imagery).status(area_of(course));
      arrivals_.put([this, &course, read] { ground_[course.id] = read; });
    });
  }
  const auto found = ground_.find(course.id);
  return found != ground_.end() ? &found->second : nullptr;
}

bool CourseFacts::update() {
  const std::vector<std::function<void()>> arrivals = arrivals_.take();
  for (const auto& store : arrivals) store();
  return !arrivals.empty();
}

void CourseFacts::refresh() {
  bests_asked_.clear();
  ground_asked_.clear();
}

}  // namespace ortholap::app
