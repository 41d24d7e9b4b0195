#include "sim/rivals/difficulty.hpp"

#include <cmath>

namespace ortholap::sim {
namespace {

constexpr double kEasiestLeaderShare = 1.225;  // with the spread and the form, the field averages 125%
constexpr double kFieldSpread = 0.03;          // from the quickest rival to the slowest, as on a real grid

}  // namespace

double lap_time_share(int difficulty, const Character& character) {
  return geo::mix(kEasiestLeaderShare, 1.0, difficulty / 100.0) * (1.0 + kFieldSpread * (1.0 - character.pace));
}

int suggest_difficulty(double best_lap_s, double ideal_lap_s) {
  if (!(best_lap_s > 0.0 && ideal_lap_s > 0.0)) return Setup{}.difficulty;
  return static_cast<int>(std::lround(100.0 * geo::ramp(best_lap_s / ideal_lap_s, kEasiestLeaderShare, 1.0)));
}

}  // namespace ortholap::sim
