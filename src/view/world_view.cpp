#include "view/world_view.hpp"

#include "view/scene/following.hpp"

namespace ortholap::view {

WorldView::WorldView(const GroundOptions& options, land::Streams& streams)
    : frame_(options.home),
      ground_(options, streams),
      standing_({options.home, options.track, !options.paint_track, options.night}) {}

void WorldView::cut() {
  rig_.cut();
  scene_.clear();
}

SceneGround WorldView::ground_seen_by(View view) const {
  if (is_from_above(view)) return SceneGround(standing_.roads());
  return SceneGround(standing_.roads(), [this](geo::Vec2 point) { return standing_.land_m(point); });
}

Camera WorldView::follow(const Moment& moment, const CameraOptions& options, double elapsed_s) {
  ground_.set_weather(moment.world.sky.rain, moment.world.sky.wetness);
  frame_.follow(moment.pose().position);
  north_ = frame().direction(moment.pose().position, geo::Heading{0.0});
  return rig_.follow(camera_target(moment, ground_seen_by(options.view), north_), options, elapsed_s,
                     [this](Vec3 from, Vec3 to) { return standing_.free_share(from, to); });
}

void WorldView::aim(const Camera& camera, std::span<const Forecast> path, bool seen) {
  camera_ = camera;
  ground_.update(camera, frame(), path);
  const bool over_photo = ground_.state().kind == GroundKind::photo;
  standing_.update(camera, {frame(), ground_.place(), ground_.terrain(), over_photo, ground_.state().map_pending},
                   seen);
}

render::DrawList WorldView::picture(const Moment& moment, const SceneOptions& options) {
  render::DrawList list = ground_.picture();
  standing_.draw(list, camera_);
  scene_.draw(list, camera_, ground_seen_by(camera_.view), moment, options);
  return list;
}

GroundState WorldView::state() const {
  GroundState state = ground_.state();
  state.settled = state.settled && standing_.settled();
  return state;
}

}  // namespace ortholap::view
