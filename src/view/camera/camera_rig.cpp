#include "view/camera/camera_rig.hpp"

#include <algorithm>
#include <cmath>

#include "geo/units.hpp"
#include "view/camera/lens.hpp"
#include "view/camera/mounts.hpp"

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

constexpr double kCockpitDownRad = geo::deg_to_rad(5.0);
constexpr double kShortestBoom = 0.25;
constexpr double kFullLeanRad = geo::deg_to_rad(2.0);
constexpr double kFullLeanMps = 25.0;

// The time constants of the springs. Each trails a steadily moving goal by twice its constant.
constexpr double kTurnS = 0.13;
constexpr double kChaseTurnS = 0.09;
constexpr double kHighTurnS = 0.2;
constexpr double kCockpitS = 0.025;  // only enough to take the edge off a knock
constexpr double kTiltS = 0.16;
constexpr double kBoomOutS = 0.5;
constexpr double kZoomOutS = 0.2;
constexpr double kZoomInS = 0.7;  // slow, so that the picture does not pump through a chain of corners
constexpr double kLeadS = 0.25;
constexpr double kLeanS = 0.18;
constexpr double kSteadyTiltS = 0.6;
constexpr double kSteadyZoomInS = 8.0;  // longer than a corner takes, so the scale stays nearly that of the straights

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
  if (const Boom* boom = boom_of(options.view)) return boom_scale(*boom, target, options);
  const double sight_m =
      std::hypot(sight_needed_m(target) * kSightMargin, kRestSightM + kRestSightCars * target.car_length_m);
  return sight_m / ((0.5 + lead_share(target)) * frame_span_px(options) * options.zoom);
}

// As x to the right of the screen and y up it.
geo::Vec2 on_screen(geo::Vec2 direction, geo::Vec2 up) { return {dot(direction, right_of(up)), dot(direction, up)}; }

geo::Vec2 wanted_lead(const CameraTarget& target, View view) {
  if (view != View::north) return {0.0, lead_share(target)};
  const geo::Vec2 direction = target.out_of_control ? unit(target.velocity_mps) : travel_direction(target);
  return on_screen(direction, target.north) * lead_share(target);
}

double wanted_lean(const CameraTarget& target, const CameraOptions& options, geo::Vec2 up) {
  if (options.steady) return 0.0;
  const View view = options.view;
  const double bank_rad = std::atan(dot(target.rise_per_m, right_of(up)));
  if (view == View::cockpit) return bank_rad;
  if (view != View::chase || target.out_of_control) return 0.0;
  return boom_of(view)->bank_share * bank_rad +
         target.steer * kFullLeanRad * std::min(speed_of(target) / kFullLeanMps, 1.0);
}

double wanted_down(const CameraTarget& target, View view, geo::Vec2 up) {
  const double climb_rad = std::atan(dot(target.rise_per_m, up));
  if (view == View::cockpit) return kCockpitDownRad - climb_rad;
  const Boom* boom = boom_of(view);
  return boom ? boom->down_rad - boom->slope_share * climb_rad : geo::kPi / 2.0;
}

geo::Vec2 wanted_up(const CameraTarget& target, View view) {
  return view == View::north ? target.north : view == View::cockpit ? target.pose.forward : travel_direction(target);
}

double turn_constant_s(View view) {
  switch (view) {
    case View::chase: return kChaseTurnS;
    case View::high: return kHighTurnS;
    case View::cockpit: return kCockpitS;
    default: return kTurnS;
  }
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
  const bool waits = target.out_of_control && camera.view != View::cockpit;
  const geo::Vec2 goal = waits ? camera.up : wanted_up(target, camera.view);
  const double lag_rad =
      std::clamp(std::atan2(cross(goal, camera.up), dot(goal, camera.up)), -kMostTurnLagRad, kMostTurnLagRad);
  const double turn_rad = spring(lag_rad, camera.motion.turn_radps, turn_constant_s(camera.view), elapsed_s) - lag_rad;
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
  const double constant_s = goal > before ? kZoomOutS : motion.options.steady ? kSteadyZoomInS : kZoomInS;
  camera.metres_per_pixel =
      goal * std::exp(spring(std::log(before / goal), motion.zoom_rate_per_s, constant_s, elapsed_s));
  if (!camera.from_above() || motion.target.out_of_control) return;
  const double least = scale_to_see_ahead(camera) / motion.options.zoom;
  camera.metres_per_pixel =
      std::max(camera.metres_per_pixel, std::min(least, before * std::exp(kMostZoomOutPerS * elapsed_s)));
}

Camera aimed(const Camera& camera) { return mounted(camera, frame_span_px(camera.motion.options)); }

Camera at_rest_on(const CameraTarget& target, const CameraOptions& options) {
  const geo::Vec2 up = wanted_up(target, options.view);
  return aimed({.view = options.view,
                .size = options.size,
                .up = up,
                .metres_per_pixel = wanted_scale(target, options),
                .lean_rad = wanted_lean(target, options, up),
                .motion = {.target = target, .options = options, .lead = wanted_lead(target, options.view)},
                .down_rad = wanted_down(target, options.view, up)});
}

// The boom comes in at once, and goes out again slowly.
Camera kept_clear(Camera camera, const FreeShare& free_share, double elapsed_s) {
  const CameraTarget& target = camera.motion.target;
  const double eased = geo::mix(1.0, camera.motion.boom_share, std::exp(-elapsed_s / kBoomOutS));
  camera.motion.boom_share = 1.0;
  const double free = free_share(at_height(target.pose.position, target.height_m), Lens(aimed(camera)).eye());
  camera.motion.boom_share = std::max(std::min(eased, free), kShortestBoom);
  return aimed(camera);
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
  const bool in_car = camera.view == View::cockpit;
  const double lean_rad = wanted_lean(target, options, camera.up);
  camera.lean_rad =
      lean_rad + spring(camera.lean_rad - lean_rad, motion.lean_rate_radps, in_car ? kCockpitS : kLeanS, elapsed_s);
  const double down_rad = wanted_down(target, camera.view, camera.up);
  const double tilt_s = options.steady ? kSteadyTiltS : in_car ? kCockpitS : kTiltS;
  camera.down_rad = down_rad + spring(camera.down_rad - down_rad, motion.down_rate_radps, tilt_s, elapsed_s);
  ease_turn(camera, elapsed_s);
  ease_scale(camera, elapsed_s);
  return aimed(camera);
}

}  // namespace

Camera CameraRig::follow(const CameraTarget& target, const CameraOptions& options, double elapsed_s,
                         const FreeShare& free_share) {
  const bool continues = last_ && last_->view == options.view;
  last_ = continues ? eased_on(*last_, target, options, elapsed_s) : at_rest_on(target, options);
  if (free_share && boom_of(options.view)) last_ = kept_clear(*last_, free_share, elapsed_s);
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
