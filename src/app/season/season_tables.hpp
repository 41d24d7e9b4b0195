#pragma once

#include <string>

#include "app/menu/menu_canvas.hpp"
#include "season/season.hpp"

// The panels of a season's pages.
namespace ortholap::app {

void draw_drivers_table(MenuCanvas& menu, draw::Rect area, const season::Season& season);
void draw_teams_table(MenuCanvas& menu, draw::Rect area, const season::Season& season);
// The grid that qualifying set, or the result of a race.
void draw_order(MenuCanvas& menu, draw::Rect area, const season::Field& field, const season::Order& order,
                season::Part part);
// With their laps, or once driven with their winners and the first player's places. A long list shows the part round
// `current`.
void draw_rounds(MenuCanvas& menu, draw::Rect area, const season::Season& season, int current);

// The leader's time, or another's gap to it. Empty for one with no time.
std::string time_or_gap(const season::Order& order, int place);

}  // namespace ortholap::app
