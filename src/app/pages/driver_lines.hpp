#pragma once

#include <string>
#include <vector>

#include "app/menu/table.hpp"
#include "sim/race/world.hpp"
#include "view/scene/livery.hpp"

// Tables with a line for each driver, which starts with a place and the car's colours.
namespace ortholap::app {

// The place and the colours take this share of the width, and the other columns follow them.
inline constexpr double kPlaceShare = 0.09;

class DriverTable : public Table {
 public:
  DriverTable(MenuCanvas& menu, draw::Rect area, std::size_t drivers, std::vector<Column> columns,
              std::vector<std::string> headings);

  // A player's line stands out.
  void add_driver(int position, const sim::Entrant& entrant, const view::Livery& livery,
                  std::vector<std::string> cells);
  draw::Rect own_cell(std::size_t column) const { return next_cell(column + 2); }
};

std::string ordinal(int number);  // "1st"
// The tag, or for a driver of an old replay the name.
const std::string& tag_or_name(const sim::Entrant& entrant);

}  // namespace ortholap::app
