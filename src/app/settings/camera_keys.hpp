#pragma once

#include "app/settings/settings.hpp"

namespace ortholap::app {

// What the view and zoom keys do. It ignores any other action.
void adjust_camera(Settings& settings, Action action, int player = 0);
// Zooms by as much as two fingers have spread.
void pinch_camera(Settings& settings, double spread);

}  // namespace ortholap::app
