#pragma once

#include <optional>

#include "sim/race/upkeep.hpp"
#include "sim/setup.hpp"

namespace ortholap::sim {

// Of `changing` weather: a spell is dry, or has light or heavy rain.
inline constexpr double kLightRain = 0.55;
inline constexpr double kHeavyRain = 1.0;

// That long after the first tick.
Sky sky_at(const Setup& setup, double seconds);

struct WeatherChange {
  double at_s = 0.0;
  double rain = 0.0;  // from then on
};

// The first after that time. Only `changing` weather has any.
std::optional<WeatherChange> next_change(const Setup& setup, double seconds);

}  // namespace ortholap::sim
