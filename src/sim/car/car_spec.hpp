#pragma once

#include "sim/setup.hpp"

namespace ortholap::sim {

struct CarSpec {
  CarKind kind = CarKind::f1;
  double mass_kg = 0.0;
  double length_m = 0.0;
  double width_m = 0.0;
  double wheelbase_m = 0.0;
  int gear_count = 0;
  double idle_rpm = 0.0;
  double max_rpm = 0.0;
};

const CarSpec& car_spec(CarKind kind);

}  // namespace ortholap::sim
