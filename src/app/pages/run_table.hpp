#pragma once

#include "app/menu/sheet.hpp"
#include "app/play/drive.hpp"

namespace ortholap::app {

// The order of a race, or the laps of a time trial with the times for medals. Nothing for open ground.
void draw_run_table(Sheet& sheet, draw::Rect area, const Drive& drive);

}  // namespace ortholap::app
