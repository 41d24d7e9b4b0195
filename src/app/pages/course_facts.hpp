#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>

#include "app/request/ground_sources.hpp"
#include "course/course.hpp"
#include "jobs/executor.hpp"
#include "jobs/inbox.hpp"
#include "laps/records/records.hpp"
#include "tiles/guide.hpp"

namespace ortholap::app {

tiles::Area area_of(const course::Course& course);

// What the menus must read from the disk about courses. Asking for a fact has it read off the frame's thread; until it
// has come, the answer is the one from before, or nothing. The courses must outlive it.
class CourseFacts {
 public:
  explicit CourseFacts(const GroundSources& sources) : sources_(sources) {}

  const laps::Bests* bests(const course::Course& course, const laps::RecordClass& of);
  const tiles::ImageryStatus* ground(const course::Course& course);

  // Once a frame. True when something has come.
  bool update();
  // After anything that may have changed a source, the cache or a record.
  void refresh();

 private:
  using BestsKey = std::tuple<std::string, std::string, sim::Assists, bool>;

  const GroundSources& sources_;
  std::map<BestsKey, laps::Bests> bests_;
  std::set<BestsKey> bests_asked_;
  std::map<std::string, tiles::ImageryStatus> ground_;
  std::set<std::string> ground_asked_;
  jobs::Inbox<std::function<void()>> arrivals_;  // each stores a fact
  jobs::Group reading_{jobs::Priority::load};
};

}  // namespace ortholap::app
