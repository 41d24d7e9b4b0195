#include "sim/setup.hpp"

#include <algorithm>
#include <utility>

#include "sim/grand_prix.hpp"

namespace ortholap::sim {

int Setup::first_human() const {
  const auto human =
      std::find_if(entrants.begin(), entrants.end(), [](const Entrant& each) { return each.driver == Driver::human; });
  return human == entrants.end() ? 0 : static_cast<int>(human - entrants.begin());
}

double wear_for_distance(const track::Track& track, int laps) {
  if (!track.has_road() || !track.closed() || laps < 1) return 1.0;
  const double on_one_set = track.pit_lane() ? 1.0 : 0.5;  // with nowhere to stop, a set must last
  return std::clamp(on_one_set * kGrandPrixM / (laps * track.length_m()), on_one_set, kMaxWear);
}

std::vector<Entrant> behind_rivals(Entrant entrant, int rivals) {
  entrant.grid_slot = rivals;
  std::vector<Entrant> entrants{std::move(entrant)};
  for (int slot = 0; slot < rivals; ++slot) {
    entrants.push_back(
        {.driver = Driver::ai, .name = "Car " + std::to_string(slot + 1), .car = entrants[0].car, .grid_slot = slot});
  }
  return entrants;
}

}  // namespace ortholap::sim
