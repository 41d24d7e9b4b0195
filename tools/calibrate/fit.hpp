#pragma once

#include <string>
#include <vector>

#include "reference.hpp"
#include "sim/car/car_spec.hpp"

namespace ortholap::calibrate {

// The F1 car that best matches those laps. It starts from textbook values, so the shipped car has no say in it.
sim::CarSpec fit_car(const std::vector<Reference>& references);

// One line for each fitted parameter, with its value and the range that it was allowed.
std::string parameter_table(sim::CarSpec car);

}  // namespace ortholap::calibrate
