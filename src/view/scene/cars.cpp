#include "view/scene/cars.hpp"

#include <algorithm>
#include <cmath>

#include "geo/units.hpp"
#include "view/models/car_models.hpp"
#include "view/scene/figure.hpp"

namespace ortholap::view {
namespace {

constexpr double kRainLightFromWetness = 0.3;
constexpr int kRainLightTicks = sim::kTicksPerSecond / 4;  // two flashes a second
// At speed the true lock is a degree or two, which would not show.
constexpr double kSteerEmphasis = 2.0;
constexpr double kMostSteerRad = 0.55;
constexpr double kOpenFlapRad = 0.9;
constexpr double kUnsolidOpacity = 0.5;     // of a car that others pass through
constexpr double kGrowthPerMetreUp = 0.09;  // from above, little else shows that a car is in the air

Figure figure_at(const SceneFrame& frame, const sim::CarSpec& spec, const geo::Pose& pose, int station) {
  const CarModel& model = car_model(spec.style);
  const Placement ground = frame.ground.under(pose, spec.wheelbase_m, spec.width_m, station);
  return {.model = &model.parts,
          .placement = {ground.origin, ground.forward * (spec.length_m / model.length_m),
                        ground.left * (spec.width_m / model.width_m), ground.up},
          .ground = ground,
          .size_m = spec.length_m};
}

// A car between the eye and the followed car would hide it, so it fades as it drops back.
double opacity_behind(const SceneFrame& frame, const Moment& moment, const Figure& figure) {
  const double depth_m = frame.lens.depth_m(figure.placement.origin);
  if (frame.camera.view != View::chase) return 1.0;
  const double own_m = frame.lens.depth_m(at_height(moment.pose().position, frame.camera.motion.target.height_m));
  return geo::ramp(depth_m / own_m, 0.35, 0.6);
}

void throw_up(Figure& figure, const sim::Car& car, double width_m, bool from_above) {
  const Vec3 middle{0.0, 0.0, 0.45};
  const double growth = from_above ? 1.0 + kGrowthPerMetreUp * car.height_m : 1.0;
  Placement& at = figure.placement;
  at = at.holding({{0.0, 0.0, car.height_m + 0.3 * width_m * std::abs(std::sin(car.tumble_rad))},
                   {growth, 0.0, 0.0},
                   {0.0, growth, 0.0},
                   {0.0, 0.0, growth}})
           .turned(middle, {1, 0, 0}, car.tumble_rad)
           .turned(middle, {0, 1, 0}, 0.1 * std::min(car.height_m, 4.0) * std::sin(0.5 * car.tumble_rad));
}

bool is_round_the_eye(const SceneFrame& frame, const Moment& moment, const geo::Pose& other) {
  return frame.camera.view == View::cockpit &&
         distance(other.position, moment.pose().position) < moment.spec().length_m;
}

Figure car_figure(const SceneFrame& frame, const Moment& moment, int index) {
  const sim::CarSpec& spec = moment.world.spec(index);
  const sim::Car& car = moment.world.cars[index];
  const bool followed = index == moment.followed;
  const bool seated = followed && frame.camera.view == View::cockpit;
  Figure figure = figure_at(frame, spec, moment.poses[index], car.place.station);
  if (car.phase == sim::Phase::thrown && !seated) throw_up(figure, car, spec.width_m, frame.camera.from_above());
  figure.livery = livery(moment.world, index);
  const bool rain_light =
      moment.world.sky.wetness > kRainLightFromWetness &&
      (frame.camera.motion.options.steady || (moment.world.tick / kRainLightTicks + index) % 2 == 0);
  figure.lamps_lit = car.body.brake > 0.1 || (rain_light && !followed);
  figure.steer_rad = std::clamp(kSteerEmphasis * car.body.steer_rad, -kMostSteerRad, kMostSteerRad);
  figure.flap_rad = car.body.drs_open ? kOpenFlapRad : 0.0;
  figure.helmet = !seated;
  // Against the clock two players pass through each other, and start in one place.
  const bool unsolid = !followed && (!moment.world.is_race() || (!car.solid && car.phase == sim::Phase::racing)) &&
                       !(car.upkeep.stage != sim::PitStage::none && car.pit_place);
  figure.opacity = (unsolid ? kUnsolidOpacity : 1.0) * opacity_behind(frame, moment, figure);
  if (unsolid && is_round_the_eye(frame, moment, moment.poses[index])) figure.opacity = 0.0;
  figure.shadow = figure.opacity > kUnsolidOpacity;
  return figure;
}

// A ghost has no place on the road, so the search for it begins at the car that races it.
Figure ghost_figure(const SceneFrame& frame, const Moment& moment, const geo::Pose& pose) {
  Figure figure = figure_at(frame, moment.spec(), pose, moment.car().place.station);
  figure.livery = {{0xc4ecff}, {0xffffff}, {0xffffff}};
  figure.opacity = is_round_the_eye(frame, moment, pose) ? 0.0 : 0.5 * opacity_behind(frame, moment, figure);
  figure.shadow = false;
  return figure;
}

void add_brake_glow(SceneFrame& frame, sim::BodyStyle style, const Figure& figure) {
  const bool facing_away = frame.camera.from_above() || dot(figure.placement.forward.on_map(), frame.camera.up) > 0.0;
  if (!figure.lamps_lit || !facing_away) return;
  for (const Vec3 lamp : car_model(style).brake_lamps) {
    const Vec3 at = figure.placement.point(lamp);
    const Vec3 clear_of_the_wing = at + frame.to_eye(at) * 0.8;
    const double radius =
        std::max(0.06 * figure.size_m * frame.lens.pixels_per_metre(at), 6.0 * screen_scale(frame.camera.size));
    frame.glows.push_back({clear_of_the_wing, radius, {0xff2a1a, 0.8 * figure.opacity}});
    frame.glows.push_back({clear_of_the_wing, 0.3 * radius, {0xffd0b8, 0.9 * figure.opacity}});
  }
}

}  // namespace

void add_cars(SceneFrame& frame, const Moment& moment) {
  if (moment.ghost) add_figure(frame, ghost_figure(frame, moment, *moment.ghost));
  for (int index = 0; index < static_cast<int>(moment.world.cars.size()); ++index) {
    if (distance(moment.poses[index].position, frame.camera.centre) > frame.lens.reach_m() &&
        !frame.camera.from_above())
      continue;
    const Figure figure = car_figure(frame, moment, index);
    add_figure(frame, figure);
    if (figure.helmet) add_brake_glow(frame, moment.world.spec(index).style, figure);
  }
}

void add_beacon(SceneFrame& frame, const Moment& moment) {
  const Camera& camera = frame.camera;
  const double scale = screen_scale(camera.size);
  const double length_px = moment.spec().length_m / camera.metres_per_pixel;
  const double strength = std::min(1.0, (75.0 - length_px / scale) / 30.0);
  if (!camera.from_above() || strength <= 0.0) return;

  // Open in front, so that it shows the heading and hides nothing that the car may hit.
  constexpr int kPieces = 22;
  constexpr double kOpeningRad = 0.75;
  const double radius = std::max(0.5 * length_px + 8.0 * scale, 18.0 * scale);
  const Vec3 middle = frame.ground.point(moment.pose().position, moment.car().place.station) + Vec3{0.0, 0.0, 0.06};
  const auto on_ring = [&](int piece, double out_px) {
    const double angle_rad = kOpeningRad + 2.0 * (geo::kPi - kOpeningRad) * piece / kPieces;
    const geo::Vec2 out = rotated(moment.pose().forward, {std::cos(angle_rad), std::sin(angle_rad)});
    return middle + at_height(out * ((radius + out_px) * camera.metres_per_pixel), 0.0);
  };
  for (const bool rim : {true, false}) {
    // The dark rim keeps it from being lost among roofs and road markings.
    const auto half_width = [&](int piece) {
      return scale * ((rim ? 2.2 : 0.4) + 1.8 * std::sin(geo::kPi * piece / kPieces));
    };
    for (int i = 0; i < kPieces; ++i) {
      frame.glazes.add(on_ring(i, half_width(i)), on_ring(i + 1, half_width(i + 1)), on_ring(i + 1, -half_width(i + 1)),
                       on_ring(i, -half_width(i)),
                       rim ? render::translucent(0x000000, 0.65 * strength) : render::translucent(0xffffff, strength));
    }
  }
  frame.glows.push_back({middle, 2.1 * radius, {0x05070a, 0.35 * strength * strength}});
}

}  // namespace ortholap::view
