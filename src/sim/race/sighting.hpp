#pragma once

#include <span>

#include "sim/car/car_spec.hpp"
#include "track/track.hpp"

namespace ortholap::sim {

// A car as it was at the end of the last tick, which is all that a step may know of other cars.
struct Sighting {
  const CarSpec* spec = nullptr;
  geo::Pose pose;
  geo::Vec2 velocity_mps;
  track::Place place;
  double brake = 0.0;
  int level = 0;
  bool solid = false;
  bool in_play = false;  // on the grid or racing: not crashed, and not done
  bool crashed = false;
  bool in_pit_lane = false;
  double progress_m = 0.0;
};

using Sightings = std::span<const Sighting>;  // in the order of World::cars

}  // namespace ortholap::sim
