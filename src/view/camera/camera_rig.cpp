#include "view/camera/camera_rig.hpp"

#include <algorithm>
#include <cmath>

#include "geo/units.hpp"
#include "view/camera/lens.hpp"

namespace ortholap::view {
namespace {

// What the player must see ahead.
constexpr double kReactionS = 1.0;
constexpr double kLeastSightS = 2.45;   // over 200 m at 300 km/h, however good the brakes
constexpr double kSightMargin = 1.08;   // covers the easing's lag under full throttle
constexpr double kRestSightM = 22.0;    // at rest, with...
constexpr double kRestSightCars = 5.0;  // ...this many car lengths

// How far the car sits from the middle, as a share of the frame. The instruments take the rest of the bottom.
constexpr double kRestLead = 0.12;
constexpr double kFullLead = 0.28;
constexpr double kFullLeadMps = 45.0;

constexpr double kChaseCarRow = 0.24;  // below the middle, as a share of the frame's height
constexpr double kRestEyeM = 4.5;      // the eye's height at rest, with one car length
constexpr double kEyeRiseS = 0.065;    // metres of height for each metre a second, to see farther at speed
constexpr double kTopEyeRiseM = 6.5;
constexpr double kFullLeanRad = geo::deg_to_rad(2.0);
constexpr double kFullLeanMps = 25.0;

// The time constants of the springs. Each trails a steadily moving goal by twice its constant.
constexpr double kTurnS = 0.13;
constexpr double kChaseTurnS = 0.09;
constexpr double kZoomOutS = 0.2;
constexpr double kZoomInS = 0.7;  // slow, so that the picture does not pump through a chain of corners
constexpr double kLeadS = 0.25;
constexpr double kLeanS = 0.18;

constexpr double kMostTurnLagRad = geo::deg_to_rad(40.0);  // limits the swing after a spin to 150 degrees a second
constexpr double kMostZoomOutPerS = 1.5;                   // a rebound from a wall must not jolt the scale
constexpr double kForesightStepS = 0.25;

// Moves a critically damped spring on by `elapsed_s`, exactly, and returns its new distance from the goal.
template <typename T>
T spring(T from_goal, T& rate_per_s, double constant_s, double elapsed_s) {
  const double decay = std::exp(-elapsed_s / constant_s);
  const T drift = (rate_per_s + from_goal / constant_s) * elapsed_s;
  rate_per_s = (rate_per_s - drift / constant_s) * decay;
  return (from_goal + drift) * decay;
}

double speed_of(const CameraTarget& target) { return length(target.velocity_mps); }

double sight_needed_m(const CameraTarget& target) {
  return std::max(target.braking_distance_m + speed_of(target) * kReactionS, speed_of(target) * kLeastSightS);
}

// The nose at a crawl and in reverse, and the path at speed, which is steadier when the tail steps out.
geo::Vec2 travel_direction(const CameraTarget& target) {
  constexpr double kNoseWeightMps = 20.0;
  const bool forwards = dot(target.velocity_mps, target.pose.forward) > 0.0;
  return forwards ? unit(target.pose.forward * kNoseWeightMps + target.velocity_mps) : target.pose.forward;
}

double lead_share(const CameraTarget& target) {
  return geo::mix(kRestLead, kFullLead, std::min(speed_of(target) / kFullLeadMps, 1.0));
}

// The side of the frame that the lead and the sight are measured against.
double frame_span_px(const CameraOptions& options) {
  return options.view == View::north ? std::min(options.size.width, options.size.height) : options.size.height;
}

double wanted_scale(const CameraTarget& target, const CameraOptions& options) {
  if (options.fixed_metres_per_pixel) return *options.fixed_metres_per_pixel;
  if (options.view == View::chase) {
    const double eye_m = kRestEyeM + target.car_length_m + std::min(speed_of(target) * kEyeRiseS, kTopEyeRiseM);
    return eye_m / (kChaseSin * kChaseFocalHeights * options.size.height * options.zoom);
  }
  const double sight_m =
      std::hypot(sight_needed_m(target) * kSightMargin, kRestSightM + kRestSightCars * target.car_length_m);
  return sight_m / ((0.5 + lead_share(target)) * frame_span_px(options) * options.zoom);
}

// As x to the right of the screen and y up it.
geo::Vec2 on_screen(geo::Vec2 direction, geo::Vec2 up) { return {dot(direction, right_of(up)), dot(direction, up)}; }

geo::Vec2 wanted_lead(const CameraTarget& target, View view) {
  if (view == View::chase) return {0.0, kChaseCarRow};
  if (view == View::heading) return {0.0, lead_share(target)};
  const geo::Vec2 direction = target.out_of_control ? unit(target.velocity_mps) : travel_direction(target);
  return on_screen(direction, target.north) * lead_share(target);
}

double wanted_lean(const CameraTarget& target, View view) {
  if (view != View::chase || target.out_of_control) return 0.0;
  return target.steer * kFullLeanRad * std::min(speed_of(target) / kFullLeanMps, 1.0);
}

// The least scale at which the needed distance along the car's path is on the screen.
double scale_to_see_ahead(const Camera& camera) {
  const CameraMotion& motion = camera.motion;
  const geo::Vec2 path = on_screen(unit(motion.target.velocity_mps), camera.up);
  const geo::Vec2 lead_px = motion.lead * frame_span_px(motion.options);
  const auto needed = [&](double part, double lead, int side_px) {
    return sight_needed_m(motion.target) * std::abs(part) / (side_px / 2.0 + (part < 0.0 ? -lead : lead));
  };
  return std::max(needed(path.x, lead_px.x, camera.size.width), needed(path.y, lead_px.y, camera.size.height));
}

void ease_turn(Camera& camera, double elapsed_s) {
  const CameraTarget& target = camera.motion.target;
  if (camera.view == View::north) {
    camera.up = target.north;
    camera.motion.turn_radps = 0.0;
    return;
  }
  const geo::Vec2 goal = target.out_of_control ? camera.up : travel_direction(target);
  const double lag_rad =
      std::clamp(std::atan2(cross(goal, camera.up), dot(goal, camera.up)), -kMostTurnLagRad, kMostTurnLagRad);
  const double constant_s = camera.view == View::chase ? kChaseTurnS : kTurnS;
  const double turn_rad = spring(lag_rad, camera.motion.turn_radps, constant_s, elapsed_s) - lag_rad;
  camera.up = unit(rotated(camera.up, {std::cos(turn_rad), std::sin(turn_rad)}));
}

void ease_scale(Camera& camera, double elapsed_s) {
  CameraMotion& motion = camera.motion;
  const double goal = wanted_scale(motion.target, motion.options);
  if (motion.options.fixed_metres_per_pixel) {
    camera.metres_per_pixel = goal;
    return;
  }
  const double before = camera.metres_per_pixel;
  const double constant_s = goal > before ? kZoomOutS : kZoomInS;
  camera.metres_per_pixel =
      goal * std::exp(spring(std::log(before / goal), motion.zoom_rate_per_s, constant_s, elapsed_s));
  if (camera.view == View::chase || motion.target.out_of_control) return;
  const double least = scale_to_see_ahead(camera) / motion.options.zoom;
  camera.metres_per_pixel =
      std::max(camera.metres_per_pixel, std::min(least, before * std::exp(kMostZoomOutPerS * elapsed_s)));
}

// Puts the car where the lead says.
Camera aimed(Camera camera) {
  const geo::Vec2 lead_px = camera.motion.lead * frame_span_px(camera.motion.options);
  camera.centre = camera.motion.target.pose.position - Lens(camera).offset_at({-lead_px.x, lead_px.y});
  return camera;
}

Camera at_rest_on(const CameraTarget& target, const CameraOptions& options) {
  return aimed({.view = options.view,
                .size = options.size,
                .up = options.view == View::north ? target.north : travel_direction(target),
                .metres_per_pixel = wanted_scale(target, options),
                .lean_rad = wanted_lean(target, options.view),
                .motion = {.target = target, .options = options, .lead = wanted_lead(target, options.view)}});
}

Camera eased_on(Camera camera, const CameraTarget& target, const CameraOptions& options, double elapsed_s) {
  CameraMotion& motion = camera.motion;
  // A resized window and the zoom keys act at once; only the response to the car is eased.
  camera.metres_per_pixel *= wanted_scale(target, options) / wanted_scale(target, motion.options);
  camera.size = options.size;
  motion.target = target;
  motion.options = options;

  const geo::Vec2 lead = wanted_lead(target, camera.view);
  motion.lead = lead + spring(motion.lead - lead, motion.lead_rate_per_s, kLeadS, elapsed_s);
  const double lean_rad = wanted_lean(target, camera.view);
  camera.lean_rad = lean_rad + spring(camera.lean_rad - lean_rad, motion.lean_rate_radps, kLeanS, elapsed_s);
  ease_turn(camera, elapsed_s);
  ease_scale(camera, elapsed_s);
  return aimed(camera);
}

}  // namespace

Camera CameraRig::follow(const CameraTarget& target, const CameraOptions& options, double elapsed_s) {
  const bool continues = last_ && last_->view == options.view;
  last_ = continues ? eased_on(*last_, target, options, elapsed_s) : at_rest_on(target, options);
  return *last_;
}

Camera foresee(const Camera& camera, const geo::Pose& pose, double speed_mps, double later_s) {
  const CameraTarget& now = camera.motion.target;
  const double speed_now_mps = speed_of(now);
  // Braking distance goes with the square of speed. At a crawl it says nothing, and kLeastSightS decides.
  const double braking_s2pm = speed_now_mps > 5.0 ? now.braking_distance_m / (speed_now_mps * speed_now_mps) : 0.0;
  const int steps = std::clamp(static_cast<int>(std::ceil(later_s / kForesightStepS)), 1, 8);

  Camera later = camera;
  for (int step = 1; step <= steps; ++step) {
    // A goal held through a step acts like one that moves, if it is taken from the middle of the step.
    const double share = (step - 0.5) / steps;
    const double speed = geo::mix(speed_now_mps, speed_mps, share);
    CameraTarget target = now;
    target.pose = {pose.position, geo::mix(now.pose, pose, share).forward};
    target.velocity_mps = target.pose.forward * speed;
    target.braking_distance_m = braking_s2pm * speed * speed;
    later = eased_on(later, target, camera.motion.options, later_s / steps);
  }
  later.motion.target.pose = pose;
  later.motion.target.velocity_mps = pose.forward * speed_mps;
  later.motion.target.braking_distance_m = braking_s2pm * speed_mps * speed_mps;
  return later;
}

}  // namespace ortholap::view
