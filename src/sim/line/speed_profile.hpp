#pragma once

#include <vector>

#include "sim/line/path.hpp"

namespace ortholap::sim {

// The fastest way to drive a path. Each vector has the square of a speed for each of its points.
struct SpeedProfile {
  std::vector<double> ceiling2;  // the most from which the car can still take this corner and all that follow
  std::vector<double> speed2;    // what the engine reaches under that ceiling
  double time_s = 0.0;
  int first = 0;  // where the passes began: the slowest corner, or the start of a stage
};

SpeedProfile make_speed_profile(const Path& path, const CarSpec& car, double air_kgpm3);

// The car with the wing level that gives the shortest time.
CarSpec with_best_wing(const Path& path, CarSpec car, double air_kgpm3);

// What the lap loses by a small change at one point, with all its effects up and down the road.
struct TimeCost {
  double of_curvature_sm = 0.0;  // for a tighter bend, whichever way it turns
  double of_step_spm = 0.0;      // for a longer step to the next point
};

std::vector<TimeCost> time_costs(const Path& path, const SpeedProfile& profile, const CarSpec& car, double air_kgpm3);

}  // namespace ortholap::sim
