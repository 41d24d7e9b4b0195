#pragma once

#include "draw/shapes.hpp"

namespace ortholap::view {

struct Livery {
  draw::Colour body;  // the colour that stands for the car in tables and maps
  draw::Colour trim;
  draw::Colour helmet;
};

// By index in World::cars. The player's alone is orange.
const Livery& livery(int car);

}  // namespace ortholap::view
