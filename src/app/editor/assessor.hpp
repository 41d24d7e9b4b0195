#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "course/check.hpp"
#include "jobs/executor.hpp"
#include "jobs/inbox.hpp"
#include "sim/car/car_spec.hpp"

namespace ortholap::app {

// What only the whole track can tell of a course.
struct Assessment {
  std::shared_ptr<const course::Course> course;
  std::vector<course::Fault> faults;
  std::optional<double> ideal_lap_s;
  std::vector<geo::Wpos> pit_lane;
  std::vector<geo::Wpos> grid;
};

// Each with a place, even those that keep the course from being laid out.
std::vector<course::Fault> faults_on_map(const course::Course& course);
Assessment assess(const std::shared_ptr<const course::Course>& course, const sim::CarSpec& car);

// Assesses the latest of a changing course off the frame's thread, and skips those that come meanwhile.
class Assessor {
 public:
  explicit Assessor(sim::CarPtr car) : car_(std::move(car)) {}

  // Once a frame. True when there is a new assessment.
  bool update(const std::shared_ptr<const course::Course>& course);
  const Assessment& latest() const { return latest_; }  // it may be of an earlier course, or of none

 private:
  sim::CarPtr car_;
  Assessment latest_;
  jobs::Inbox<Assessment> done_;
  jobs::Group job_{jobs::Priority::load};
};

}  // namespace ortholap::app
