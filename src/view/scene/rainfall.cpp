#include "view/scene/rainfall.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "land/dice.hpp"

namespace ortholap::view {
namespace {

constexpr double kDropsInHeavyRain = 260.0;  // on a screen of 16:9
constexpr double kDropLifeS = 0.22;
constexpr double kStreakShare = 0.3;  // of the way that a drop goes in its life
constexpr double kFallMps = 9.0;
constexpr double kMostFeltMps = 30.0;  // of the car's speed; with more, streaks would hide the road
constexpr geo::Vec2 kBreezeMps{2.0, -1.0};
constexpr std::uint32_t kDropRgb = 0xdde8f2;

// How a drop at that place moves, in screen heights a second. Places count from the middle, in screen heights.
geo::Vec2 drift_at(const Lens& lens, Vec3 rain_mps, geo::Vec2 place) {
  constexpr double kDropDepthM = 9.0;
  return (geo::Vec2{dot(rain_mps, lens.right()), dot(rain_mps, lens.down())} - place * dot(rain_mps, lens.forward())) /
         kDropDepthM;
}

Vec3 rain_velocity(const Camera& camera, const Moment& moment) {
  // From above the ground rushes by, and rain that kept up with it would not be seen to fall.
  const double felt_share = camera.view == View::trackside ? 0.0 : camera.from_above() ? 0.12 : 0.5;
  const geo::Vec2 car_mps = moment.car().body.velocity_mps * felt_share;
  return at_height(kBreezeMps - car_mps * (kMostFeltMps / std::max(length(car_mps), kMostFeltMps)), -kFallMps);
}

}  // namespace

void add_rainfall(SceneFrame& frame, const Moment& moment) {
  const Camera& camera = frame.camera;
  const Lens& lens = frame.lens;
  const bool sheltered = moment.track().has_road() && moment.track().station(moment.car().place.station).tunnel;
  if (camera.motion.options.steady || (sheltered && !camera.from_above())) return;

  // All lie on one pane of glass between the eye and what it looks at.
  const Vec3 looked_at = at_height(camera.centre, camera.centre_height_m);
  const Vec3 pane = lens.eye() + (looked_at - lens.eye()) * 0.25;
  const double height_m = camera.size.height / lens.pixels_per_metre(pane);
  const auto on_pane = [&](geo::Vec2 place) {
    return pane + (lens.right() * place.x + lens.down() * place.y) * height_m;
  };
  const double aspect = 1.0 * camera.size.width / camera.size.height;
  const double half_width = std::max(0.6, 0.8 * screen_scale(camera.size)) / camera.size.height;
  const Vec3 rain_mps = rain_velocity(camera, moment);

  const auto drops = static_cast<int>(kDropsInHeavyRain * moment.world.sky.rain * std::min(aspect * 9.0 / 16.0, 1.5));
  for (int drop = 0; drop < drops; ++drop) {
    const double lives = moment.world.seconds() / kDropLifeS + land::Dice(drop, -1, 0).share();
    const double aged = lives - std::floor(lives);
    land::Dice dice(drop, static_cast<std::int64_t>(lives), 0);
    const geo::Vec2 middle{dice.between(-0.5, 0.5) * aspect, dice.between(-0.5, 0.5)};
    const double nearness = dice.between(0.5, 1.3);
    const geo::Vec2 way = drift_at(lens, rain_mps, middle) * (kDropLifeS * nearness);
    const geo::Vec2 tail = middle + way * (aged - 0.5);
    const geo::Vec2 head = tail + way * kStreakShare;
    const geo::Vec2 side = geo::left_of(geo::unit(way)) * (half_width * nearness);
    frame.glazes.add(on_pane(tail), on_pane(head + side), on_pane(head - side),
                     render::translucent(kDropRgb, 0.6 * std::min(1.0, 6.0 * aged * (1.0 - aged))));
  }
}

}  // namespace ortholap::view
