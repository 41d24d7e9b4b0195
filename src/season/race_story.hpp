#pragma once

#include <string>
#include <vector>

#include "sim/race/world.hpp"

// How a race went, for its results.
namespace ortholap::season {

// For each car: its place on the grid, and then as it finished each of its laps. Places are from 1, and know no
// penalties.
std::vector<std::vector<int>> places_by_lap(const sim::World& world);

struct Ruling {
  int car = 0;
  int lap = 1;
  int seconds = 0;
  std::string reason;  // "Jumped the start"
};

// Every penalty, the earliest first.
std::vector<Ruling> rulings(const sim::World& world);

}  // namespace ortholap::season
