#include "rig.hpp"

#include "course/catalogue.hpp"
#include "course/site.hpp"
#include "laps/flying_lap.hpp"

namespace ortholap::test {

Rig::Rig(const track::TrackDef& def, sim::CarKind car)
    : track(std::make_shared<const track::Track>(def)),
      plan(std::make_shared<const sim::Plan>(sim::make_plan(*track, sim::car_spec(car)))) {}

Rig::Rig(const course::Course& course, sim::CarKind car)
    : track(course::make_site(course).track),
      plan(std::make_shared<const sim::Plan>(sim::make_plan(*track, sim::car_spec(car)))) {}

sim::Simulation Rig::flying(sim::Assists assists) const {
  return sim::Simulation({.track = track, .car = plan->car.kind, .start = sim::Start::flying, .assists = assists},
                         plan);
}

sim::Simulation Rig::standing_at(geo::Pose pose) const {
  return sim::Simulation({.track = track, .car = plan->car.kind, .start_pose = pose}, plan);
}

sim::Lap Rig::autopilot_lap() const { return laps::drive_flying_lap(track, plan).lap; }

const course::Course& shipped_course(const std::string& id) {
  static const course::Catalogue catalogue = course::load_catalogue();
  return course::find_course(catalogue, id);
}

}  // namespace ortholap::test
