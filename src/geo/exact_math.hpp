#pragma once

#include "geo/vec2.hpp"

// libm's results differ in the last bit between systems. These give the same bits everywhere, within 1e-12 of libm.
namespace ortholap::geo::exact {

// The cosine and sine of an angle: the unit vector that far anticlockwise from east.
Vec2 turn(double angle_rad);
double atan2(double y, double x);
double exp(double x);
double log(double x);  // x > 0

inline double sin(double angle_rad) { return turn(angle_rad).y; }
inline double cos(double angle_rad) { return turn(angle_rad).x; }
inline double pow(double base, double exponent) { return exp(exponent * log(base)); }  // base > 0

}  // namespace ortholap::geo::exact
