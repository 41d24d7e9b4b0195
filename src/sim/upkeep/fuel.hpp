#pragma once

#include "sim/setup.hpp"

// A car starts with the fuel for its whole run. It never runs dry, and is never refuelled.
namespace ortholap::sim {

double starting_fuel_kg(const Setup& setup, const CarSpec& car);
double fuel_kg_per_m(const Setup& setup, const CarSpec& car);

}  // namespace ortholap::sim
