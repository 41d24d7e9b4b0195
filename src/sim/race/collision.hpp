#pragma once

#include <cstdint>

#include "geo/vec2.hpp"

namespace ortholap::sim {

// One car's side of a contact. Two cars that meet get one each.
struct Collision {
  enum class With : std::uint8_t { car, wall, marker };

  int car = 0;
  With with = With::car;
  int other = 0;  // a car's index or a marker's id
  geo::Vec2 position;
  geo::Vec2 normal;  // the way this car is pushed
  double closing_mps = 0.0;
  geo::Vec2 kick_mps;     // the change in this car's velocity
  bool at_fault = false;  // it drove into the other, more than the other into it
};

}  // namespace ortholap::sim
