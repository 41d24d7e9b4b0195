#pragma once

#include <algorithm>

#include "app/menu/row.hpp"

namespace ortholap::app {

// An adjustable value stands at the right of its row, with an arrow at each end.
inline double value_width(double row_width) { return std::min(256.0, 0.545 * row_width); }
inline constexpr double kArrowWidth = 36.0;

void draw_row(MenuCanvas& menu, draw::Rect box, const Row& row, bool selected);
// The box of a row that is typed in.
void draw_field(MenuCanvas& menu, draw::Rect field, const Row& row, bool selected);

}  // namespace ortholap::app
