#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "sim/car/physics.hpp"
#include "sim/line/path.hpp"

namespace ortholap::sim {

// The speeds along a path for a car with less grip or more weight than the ideal. It holds the profiles of a few such
// cars, and mixes 1 / v^2 by 1 / grip between them. That is exact in a corner, and errs on the safe side where a bend
// stops being flat out. Lost downforce counts as weight, since both leave less of it for each kilogram.
class SlowedSpeeds {
 public:
  SlowedSpeeds() = default;
  SlowedSpeeds(const Path& path, const CarSpec& car, double air_kgpm3);

  double speed_mps(int station, Handling handling) const;
  double ceiling_mps(int station, Handling handling) const;
  // From the first station to the last, or once round.
  double time_s(Handling handling) const;

 private:
  static constexpr std::array kGrips{1.0, 0.94, 0.86, 0.72, 0.58, 0.42, 0.25};
  static constexpr std::array kLightnesses{1.0, 0.8};
  using Table = std::array<std::array<float, kLightnesses.size()>, kGrips.size()>;

  static double look_up(const Table& table, Handling handling);

  std::vector<Table> speeds_;  // 1 / v^2, for each station
  std::vector<Table> ceilings_;
  Table squared_times_{};
};

}  // namespace ortholap::sim
