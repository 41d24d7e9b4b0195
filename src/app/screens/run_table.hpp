#pragma once

#include <optional>
#include <string>

#include "app/menu/menu_canvas.hpp"
#include "app/play/drive.hpp"

namespace ortholap::app {

// The order of a race, or the laps of a time trial with the times for medals. Nothing for open ground.
void draw_run_table(MenuCanvas& menu, draw::Rect area, const Drive& drive);

// With a part, it shows the points for each place.
void draw_standings(MenuCanvas& menu, draw::Rect area, const sim::World& world, std::optional<season::Part> scores_as);
// The winner's time, or a gap.
std::string result_text(const sim::Standing& standing);

}  // namespace ortholap::app
