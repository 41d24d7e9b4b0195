#pragma once

#include <optional>
#include <vector>

#include "sim/race/hashing.hpp"
#include "sim/race/world.hpp"

namespace ortholap::sim {

// What any driver can see of a car, measured along and across the racing line.
struct RoadUser {
  int station = 0;
  double s_m = 0.0;       // runs on past the ends of a stage
  double offset_m = 0.0;  // from the centreline
  geo::Vec2 position;
  geo::Vec2 velocity_mps;
  double speed_mps = 0.0;
  double slowing_mps2 = 0.0;
  double half_length_m = 0.0;  // a car that stands sideways is short and wide
  double half_width_m = 0.0;
  double progress_m = 0.0;
  std::optional<double> pace;  // a rival's is known from qualifying; a human's is not
  double attack = 0.5;         // of its driver's character
  double lap_s = 0.0;          // at that pace, or at full pace, on the tyres that it has now
  double tow = 0.0;
  bool has_drs = false;  // in a zone, and allowed to use it
  bool blue_flag = false;
  bool abreast = false;   // of another car that keeps pace with it: three do not fit
  bool standing = false;  // all but still on the track, once the start is over, and not for waiting in a queue
  bool solid = true;
  bool ignored = false;  // in the air, in the pits, far off the track, or out of the race
};

void hash_fields(Hasher& hash, const RoadUser& whole);

using Traffic = std::vector<RoadUser>;  // in the order of World::cars

// Brings last tick's view up to date, and keeps the paces and the characters. Needs a road.
void watch_traffic(Traffic& traffic, const World& world);

}  // namespace ortholap::sim
