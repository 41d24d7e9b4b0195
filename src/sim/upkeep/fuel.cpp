#include "sim/upkeep/fuel.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace ortholap::sim {
namespace {

struct Thirst {
  double kg_per_km;
  double tank_share;  // of the car's mass
};

// In the order of BodyStyle. The Formula 1 car of 2025 takes 105 kg over the 305 km of a Grand Prix.
constexpr std::array<Thirst, kBodyStyleNames.size()> kThirsts{
    {{0.345, 0.137}, {0.24, 0.1}, {0.4, 0.065}, {0.22, 0.03}, {0.07, 0.035}}};

const Thirst& thirst_of(const CarSpec& car) { return kThirsts[static_cast<std::size_t>(car.style)]; }
double tank_kg(const CarSpec& car) { return thirst_of(car).tank_share * car.mass_kg; }

// 0 for a run with no end.
double run_length_m(const Setup& setup) {
  const track::Track& track = *setup.track;
  return track.has_road() ? track.length_m() * (track.closed() ? setup.laps : 1) : 0.0;
}

}  // namespace

double starting_fuel_kg(const Setup& setup, const CarSpec& car) {
  if (setup.wear == 0.0) return 0.0;
  return run_length_m(setup) > 0.0 ? run_length_m(setup) * fuel_kg_per_m(setup, car) : tank_kg(car);
}

// Where one tank would not last the run, the engine is turned down until it does.
double fuel_kg_per_m(const Setup& setup, const CarSpec& car) {
  const double kg_per_m = setup.wear * thirst_of(car).kg_per_km / 1000.0;
  return run_length_m(setup) > 0.0 ? std::min(kg_per_m, tank_kg(car) / run_length_m(setup)) : kg_per_m;
}

}  // namespace ortholap::sim
