#pragma once

#include <optional>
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

inline std::optional<int> second_human(const sim::Setup& setup) {
  const std::vector<int> cars = human_cars(setup);
  return cars.size() > 1 ? std::optional(cars[1]) : std::nullopt;
}

}  // namespace ortholap::app
