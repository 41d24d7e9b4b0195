#pragma once

#include <vector>

#include "sim/setup.hpp"

namespace ortholap::app {

// The players' cars, the first player's first. With no human, the first entrant.
inline std::vector<int> human_cars(const sim::Setup& setup) {
  std::vector<int> cars;
  for (int car = 0; car < static_cast<int>(setup.entrants.size()); ++car) {
    if (setup.entrants[car].driver == sim::Driver::human) cars.push_back(car);
  }
  if (cars.empty()) cars.push_back(0);
  return cars;
}

}  // namespace ortholap::app
