#pragma once

#include "sim/compound.hpp"

namespace ortholap::sim {

// From here on, a tyre loses its grip quickly.
inline constexpr double kCliffWorn = 0.9;

// As a share of that of a new soft on a dry road.
double tyre_grip(Compound compound, double worn, double wetness);

// How hard a metre is on the tyres: 1 on average over a quick lap, and many times that in a slide.
double tyre_work(double grip_used, double share_of_top_speed);

// How much of a set one metre of average work takes, at the real rate.
double wear_per_m(Compound compound, double wetness);

// The new tyres that grip best.
Compound quickest_compound(double wetness);

}  // namespace ortholap::sim
