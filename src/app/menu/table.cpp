#include "app/menu/table.hpp"

#include <algorithm>
#include <utility>

#include "app/menu/page.hpp"

namespace ortholap::app {
namespace {

constexpr double kTallestTableLine = 34.0;
constexpr double kTableMargin = 12.0;
constexpr double kCellPadding = 5.0;

}  // namespace

Table::Table(MenuCanvas& menu, draw::Rect area, std::size_t lines, std::vector<Column> columns)
    : menu_(menu), columns_(std::move(columns)) {
  const double line = std::min(kTallestTableLine, (area.height - 2.0 * kTableMargin) / static_cast<double>(lines));
  area.height = static_cast<double>(lines) * line + 2.0 * kTableMargin;
  draw_card(menu, area);
  next_ = area.inset(kTableMargin);
  next_.height = line;
}

draw::Rect Table::next_cell(std::size_t column) const {
  double before = 0.0;
  for (std::size_t earlier = 0; earlier < column; ++earlier) before += columns_[earlier].share;
  return {next_.x + next_.width * before + kCellPadding, next_.y,
          next_.width * columns_[column].share - 2.0 * kCellPadding, next_.height};
}

void Table::add(const std::vector<std::string>& cells, draw::Colour colour, draw::Face face) {
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const draw::Rect cell = next_cell(column);
    const draw::Align align = columns_[column].align;
    const bool left = align == draw::Align::left;
    menu_.text(
        cells[column], {left ? cell.x : cell.right(), cell.centre().y},
        {.size_px = std::min({18.0, next_.height * 0.72, next_.width / 32.0}),
         .colour = colour,
         .face = face,
         .align = align,
         .max_width_px = left && column + 1 == cells.size() ? next_.right() - cell.x : cell.width + kCellPadding});
  }
  next_.y += next_.height;
}

}  // namespace ortholap::app
