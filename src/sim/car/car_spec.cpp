#include "sim/car/car_spec.hpp"

#include <cstddef>

namespace ortholap::sim {
namespace {

// A 2025 car in qualifying. Mass and size are the regulations', and the gears are read from pole laps' revs.
// ortholap-calibrate fits the power, the tyres and the aerodynamics; see docs/car.md.
constexpr CarSpec kF1{
    .kind = CarKind::f1,
    .mass_kg = 805.0,
    .length_m = 5.6,
    .width_m = 2.0,
    .wheelbase_m = 3.6,
    .min_turn_radius_m = 5.5,
    .power_kw = 574.2,
    .gear_count = 8,
    .idle_rpm = 4000.0,
    .max_rpm = 12500.0,
    .gear_top_kmh = {118.0, 150.0, 181.0, 212.0, 244.0, 277.0, 313.0, 365.0},
    .tyres = {.friction = 1.922,
              .load_sensitivity = 0.07624,
              .braking_share = 0.9722,
              .traction_share = 0.6338,
              .coupling = 0.6719,
              .slip_angle_rad = 0.04837,
              .rolling_resistance = 0.015},
    .aero = {.min_lift_area_m2 = 4.431,
             .max_lift_area_m2 = 5.636,
             .body_drag_area_m2 = 1.031,
             .induced_drag_per_m2 = 0.1352,
             .drs_drag_saving = 0.1495},
};

// A hot hatchback: about 6 s to 100 km/h, and 245 km/h flat out.
constexpr CarSpec kRoadCar{
    .kind = CarKind::road,
    .mass_kg = 1400.0,
    .length_m = 4.3,
    .width_m = 1.8,
    .wheelbase_m = 2.6,
    .min_turn_radius_m = 4.5,
    .power_kw = 160.0,
    .gear_count = 6,
    .idle_rpm = 900.0,
    .max_rpm = 6800.0,
    .gear_top_kmh = {55.0, 90.0, 128.0, 168.0, 210.0, 260.0},
    .tyres = {.friction = 1.05, .traction_share = 0.52, .slip_angle_rad = 0.08, .rolling_resistance = 0.012},
    .aero = {.body_drag_area_m2 = 0.72},
};

// A 125 cc gearbox kart: about 4 s to 100 km/h, and 140 km/h flat out.
constexpr CarSpec kKart{
    .kind = CarKind::kart,
    .mass_kg = 175.0,
    .length_m = 1.9,
    .width_m = 1.4,
    .wheelbase_m = 1.05,
    .min_turn_radius_m = 2.5,
    .power_kw = 30.0,
    .gear_count = 6,
    .idle_rpm = 3000.0,
    .max_rpm = 14000.0,
    .gear_top_kmh = {55.0, 72.0, 89.0, 106.0, 124.0, 145.0},
    .tyres = {.friction = 1.8, .braking_share = 0.75, .slip_angle_rad = 0.08, .rolling_resistance = 0.02},
    .aero = {.body_drag_area_m2 = 0.7},
};

constexpr std::array kCarSpecs{kF1, kRoadCar, kKart};  // in the order of CarKind

}  // namespace

double CarSpec::lift_area_m2() const { return geo::mix(aero.min_lift_area_m2, aero.max_lift_area_m2, wing_level); }

double CarSpec::drag_area_m2() const {
  const double lift_m2 = lift_area_m2() - aero.min_lift_area_m2;
  return aero.body_drag_area_m2 + aero.induced_drag_per_m2 * lift_m2 * lift_m2;
}

const CarSpec& car_spec(CarKind kind) { return kCarSpecs[static_cast<std::size_t>(kind)]; }

}  // namespace ortholap::sim
