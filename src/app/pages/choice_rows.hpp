#pragma once

#include <vector>

#include "app/menu/row.hpp"
#include "app/menu/screen_stack.hpp"
#include "app/pages/course_choice.hpp"
#include "app/request/ground_sources.hpp"

// The choices that stand on more than one page.
namespace ortholap::app {

Row course_row(ScreenStack& screens, CourseChoice choice, const GroundSources& sources);
Row car_row(std::string& choice);
Row players_row(Settings& settings);
Row assists_row(Settings& settings, int player = 0);
Row gears_row(Settings& settings, int player = 0);
Row view_row(Settings& settings, int player = 0);
Row limits_row(Settings& settings);
// Two players need no rival, and leave room for one fewer. The choice outlasts the second.
int rivals_beside(int players, int chosen);
Row rivals_row(int& rivals, int players);
Row driver_row(ScreenStack& screens, Settings& settings);
Row weather_row(const std::string& label, const std::string& help, sim::Weather& weather);
// The weather, tyre wear and damage.
std::vector<Row> condition_rows(Settings& settings);

}  // namespace ortholap::app
