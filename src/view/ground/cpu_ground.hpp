#pragma once

#include "draw/canvas.hpp"
#include "view/ground/crew.hpp"
#include "view/ground/plane.hpp"

namespace ortholap::view {

// The cpu back end: writes every pixel of `canvas`.
void draw_ground(const GroundPlane& plane, draw::Canvas& canvas, Crew& crew);

// More threads than this only wait for memory.
int ground_thread_count();

}  // namespace ortholap::view
