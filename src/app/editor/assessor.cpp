#include "app/editor/assessor.hpp"

#include <string>
#include <string_view>

#include "course/site.hpp"
#include "io/error.hpp"
#include "sim/line/plan.hpp"

namespace ortholap::app {

std::vector<course::Fault> faults_on_map(const course::Course& course) {
  std::vector<course::Fault> faults = course::find_faults(course);
  for (course::Fault& fault : faults) {
    if (fault.place) continue;
    constexpr std::string_view kPoint = "centreline[";
    fault.place = course.grid;
    if (fault.words.starts_with("pit_lane") && course.pit_lane && !course.pit_lane->line.empty()) {
      fault.place = course.pit_lane->line[course.pit_lane->line.size() / 2];
      fault.sentence = "The pit lane no longer fits beside the road. Undo, or lay it anew under More.";
    } else if (fault.words.starts_with(kPoint)) {
      fault.place = course.centreline.at(std::stoul(fault.words.substr(kPoint.size())));
      fault.sentence = "This point lies far from its neighbours. Move it, or delete it.";
    } else {
      fault.sentence = "This cannot be driven: " + fault.words + ".";
    }
  }
  return faults;
}

Assessment assess(const std::shared_ptr<const course::Course>& course, const sim::CarSpec& car) {
  Assessment made{.course = course, .faults = faults_on_map(*course)};
  try {
    const course::Site site = course::make_site(*course);
    for (const geo::Pose& slot : site.track->grid()) made.grid.push_back(site.frame.to_wpos(slot.position));
    if (const std::optional<track::PitLane>& lane = site.track->pit_lane()) {
      for (const track::Station& station : lane->road.stations())
        made.pit_lane.push_back(site.frame.to_wpos(station.position));
    }
    made.ideal_lap_s = sim::make_plan(*site.track, car).lap_time_s;
  } catch (const io::InputError&) {
    made.ideal_lap_s.reset();  // the faults say why
  }
  return made;
}

bool Assessor::update(const std::shared_ptr<const course::Course>& course) {
  if (!job_.idle()) return false;
  std::vector<Assessment> done = done_.take();
  if (!done.empty()) latest_ = std::move(done.back());
  job_.rethrow();
  if (latest_.course != course) job_.post([this, course] { done_.put(assess(course, *car_)); });
  return !done.empty();
}

}  // namespace ortholap::app
