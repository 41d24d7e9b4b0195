#pragma once

#include "draw/shapes.hpp"

namespace ortholap::draw {

// For a share from 0, the slowest, to 1. It brightens all the way, so it reads without seeing hues.
Colour speed_colour(double share);

}  // namespace ortholap::draw
