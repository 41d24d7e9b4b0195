#pragma once

#include "app/menu/menu_canvas.hpp"
#include "sim/race/world.hpp"

// The panels of a race's results, besides its order.
namespace ortholap::app {

void draw_stints(MenuCanvas& menu, draw::Rect area, const sim::World& world);
void draw_lap_chart(MenuCanvas& menu, draw::Rect area, const sim::World& world);
void draw_penalties(MenuCanvas& menu, draw::Rect area, const sim::World& world);

}  // namespace ortholap::app
