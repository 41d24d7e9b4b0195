#include "sim/line/slowed_speeds.hpp"

#include <cmath>

#include "sim/line/speed_profile.hpp"

namespace ortholap::sim {

SlowedSpeeds::SlowedSpeeds(const Path& path, const CarSpec& car, double air_kgpm3)
    : speeds_(path.points.size()), ceilings_(path.points.size()) {
  for (std::size_t row = 0; row < kGrips.size(); ++row) {
    for (std::size_t column = 0; column < kLightnesses.size(); ++column) {
      CarSpec slowed = car;
      slowed.tyres.friction *= kGrips[row];
      slowed.mass_kg /= kLightnesses[column];
      const SpeedProfile profile = make_speed_profile(path, slowed, air_kgpm3);
      for (std::size_t station = 0; station < speeds_.size(); ++station) {
        speeds_[station][row][column] = static_cast<float>(1.0 / profile.speed2[station]);
        ceilings_[station][row][column] = static_cast<float>(1.0 / profile.ceiling2[station]);
      }
      squared_times_[row][column] = static_cast<float>(profile.time_s * profile.time_s);
    }
  }
}

double SlowedSpeeds::speed_mps(int station, Handling handling) const {
  return 1.0 / std::sqrt(look_up(speeds_[station], handling));
}

double SlowedSpeeds::ceiling_mps(int station, Handling handling) const {
  return 1.0 / std::sqrt(look_up(ceilings_[station], handling));
}

double SlowedSpeeds::time_s(Handling handling) const { return std::sqrt(look_up(squared_times_, handling)); }

double SlowedSpeeds::look_up(const Table& table, Handling handling) {
  std::size_t row = 1;
  while (row + 1 < kGrips.size() && handling.grip < kGrips[row]) ++row;
  const double slippery =
      kGrips[row] * (kGrips[row - 1] - handling.grip) / (handling.grip * (kGrips[row - 1] - kGrips[row]));
  const double heavy =
      (kLightnesses[0] - handling.lightness * handling.downforce) / (kLightnesses[0] - kLightnesses[1]);
  const auto at_weight = [&](const auto& pair) { return geo::mix(double{pair[0]}, double{pair[1]}, heavy); };
  return geo::mix(at_weight(table[row - 1]), at_weight(table[row]), slippery);
}

}  // namespace ortholap::sim
