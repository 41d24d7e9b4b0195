#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "app/menu/menu_canvas.hpp"

namespace ortholap::app {

struct Column {
  double share = 0.0;  // of the table's width
  draw::Align align = draw::Align::right;
};

// Lines of cells in a card, which close up until they all fit.
class Table {
 public:
  Table(MenuCanvas& menu, draw::Rect area, std::size_t lines, std::vector<Column> columns);

  MenuCanvas& menu() const { return menu_; }
  const draw::Rect& next_line() const { return next_; }
  draw::Rect next_cell(std::size_t column) const;

  // The last cell may run on to the end of the line.
  void add(const std::vector<std::string>& cells, draw::Colour colour = draw::theme::kText,
           draw::Face face = draw::Face::regular);

 private:
  MenuCanvas& menu_;
  std::vector<Column> columns_;
  draw::Rect next_;
};

}  // namespace ortholap::app
