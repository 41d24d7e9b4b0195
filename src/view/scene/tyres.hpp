#pragma once

#include <algorithm>
#include <array>

#include "sim/race/world.hpp"

// What the skid marks and the dust both read from a car.
namespace ortholap::view {

struct Tyre {
  geo::Vec2 position;
  track::Surface surface = track::Surface::asphalt;

  bool on_loose_ground() const { return track::is_loose(surface); }
};

inline std::array<Tyre, 2> rear_tyres(const sim::Car& car, const sim::CarSpec& spec) {
  const geo::Pose& pose = car.body.pose;
  const geo::Vec2 axle = pose.position - pose.forward * (spec.wheelbase_m / 2.0);
  const geo::Vec2 across = geo::left_of(pose.forward) * (0.4 * spec.width_m);
  return {{{axle + across, car.left_surface}, {axle - across, car.right_surface}}};
}

// From 0, when the tyres grip, to 1 in a spin. Braking at the limit leaves a little rubber too.
inline double sliding_share(const sim::Car& car) {
  if (car.phase == sim::Phase::spinning) return 1.0;
  const double locking = car.body.brake > 0.8 && car.body.grip_used > 0.95 ? 0.25 : 0.0;
  return std::clamp((car.body.grip_used - 1.02) * 4.0, locking, 1.0);
}

}  // namespace ortholap::view
