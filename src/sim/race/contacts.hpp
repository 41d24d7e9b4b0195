#pragma once

#include "sim/race/sighting.hpp"
#include "sim/race/world.hpp"

namespace ortholap::sim {

// Moves cars out of each other and out of walls, and lists in World::collisions what met since `before`.
// It changes no velocity: each car takes its kicks in its own next step.
void resolve_contacts(World& world, Sightings before);

}  // namespace ortholap::sim
