#pragma once

#include "sim/car/physics.hpp"

namespace ortholap::sim {

// The autopilot for a course with no road, where the only guide is the next timing line.
Command head_for_gate(const track::Gate& gate, const Body& body);

}  // namespace ortholap::sim
