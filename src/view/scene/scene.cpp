#include "view/scene/scene.hpp"

#include "view/scene/cars.hpp"
#include "view/scene/clearing.hpp"
#include "view/scene/gantry_lights.hpp"
#include "view/scene/markers.hpp"
#include "view/scene/racing_line.hpp"
#include "view/scene/rainfall.hpp"

namespace ortholap::view {
namespace {

constexpr double kMarkersReachM = 260.0;

void add_markers(SceneFrame& frame, const Moment& moment) {
  const Camera& camera = frame.camera;
  const double reach_m =
      camera.from_above() ? (camera.size.width + camera.size.height) * camera.metres_per_pixel : kMarkersReachM;
  for (const sim::Marker& marker : moment.world.markers) {
    if (distance(marker.pose.position, camera.centre) < reach_m) add_figure(frame, marker_figure(frame, marker));
  }
}

}  // namespace

void Scene::observe(const sim::World& world, std::span<const sim::Event> events) {
  skid_marks_.observe(world);
  particles_.observe(world, events);
}

void Scene::clear() {
  skid_marks_ = {};
  particles_ = {};
}

void Scene::draw(render::DrawList& list, const Camera& camera, const SceneGround& ground, const Moment& moment,
                 const SceneOptions& options) {
  const double now_s = moment.world.seconds();
  SceneFrame frame(camera, ground);
  if (!options.cars_only) {
    if (camera.from_above()) add_flat_decks(frame);
    if (camera.from_above() || camera.view == View::high) add_clearing(frame, moment);
    skid_marks_.draw(frame, now_s);
  }
  if (options.racing_line) draw_racing_line(frame, moment, options.line_in_braking_only);
  if (!options.cars_only) {
    particles_.draw_puffs(frame, now_s);
    particles_.draw_streaks(frame, now_s);
    add_beacon(frame, moment);
    add_markers(frame, moment);
    add_gantry_lights(frame, ground.roads().gantry, moment.world.lights);
    add_rainfall(frame, moment);
  }
  add_cars(frame, moment);
  frame.hand_over(list);
}

}  // namespace ortholap::view
