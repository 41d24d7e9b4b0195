#pragma once

#include <vector>

#include "challenge/bit_coder.hpp"
#include "geo/vec2.hpp"

namespace ortholap::challenge {

using Curve = std::vector<geo::Vec2>;  // at least two points, evenly spaced in time

// Writes the curve, or reads one of as many points. Returns it as a reader gets it: no point lies further than
// `tolerance` from the one that was written.
Curve code_curve(BitCoder& coder, const Curve& curve, double tolerance);

}  // namespace ortholap::challenge
