#pragma once

#include "draw/shapes.hpp"
#include "sim/race/world.hpp"

namespace ortholap::view {

struct Livery {
  draw::Colour body;  // the colour that stands for the car in tables and maps
  draw::Colour trim;
  draw::Colour helmet;
};

// For a car with no paintwork of its own, by index in World::cars. The player's alone is orange.
const Livery& livery(int car);
Livery livery(const sim::Entrant& entrant, int car);
inline Livery livery(const sim::World& world, int car) { return livery(world.entrant(car), car); }

}  // namespace ortholap::view
