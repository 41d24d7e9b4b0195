#include "app/pages/driver_lines.hpp"

#include <utility>

namespace ortholap::app {
namespace {

constexpr double kColoursShare = 0.026;

std::vector<Column> after_place(std::vector<Column> columns) {
  columns.insert(columns.begin(), {{kPlaceShare - kColoursShare}, {kColoursShare}});
  return columns;
}

}  // namespace

DriverTable::DriverTable(MenuCanvas& menu, draw::Rect area, std::size_t drivers, std::vector<Column> columns,
                         std::vector<std::string> headings)
    : Table(menu, area, drivers + 1, after_place(std::move(columns))) {
  headings.insert(headings.begin(), 2, "");
  add(headings, draw::theme::kDimText);
}

void DriverTable::add_driver(int position, const sim::Entrant& entrant, const view::Livery& livery,
                             std::vector<std::string> cells) {
  const bool player = entrant.driver == sim::Driver::human;
  const draw::Rect line = next_line();
  if (player || position % 2 == 1)
    menu().fill(line, player ? draw::theme::kAccent.faded(0.28) : draw::theme::kText.faded(0.03), 4.0);
  const double x = next_cell(1).x - 2.0;
  menu().fill({x, line.y + 3.0, 7.0, line.height - 6.0}, livery.body);
  menu().fill({x + 7.0, line.y + 3.0, 3.0, line.height - 6.0}, livery.trim);
  cells.insert(cells.begin(), {std::to_string(position), ""});
  add(cells, draw::theme::kText, player ? draw::Face::bold : draw::Face::regular);
}

std::string ordinal(int number) {
  const int last = number % 100 / 10 == 1 ? 0 : number % 10;
  return std::to_string(number) + (last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
}

const std::string& tag_or_name(const sim::Entrant& entrant) {
  return entrant.identity.tag.empty() ? entrant.name : entrant.identity.tag;
}

}  // namespace ortholap::app
