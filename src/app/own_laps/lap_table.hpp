#pragma once

#include <optional>

#include "app/input/input.hpp"
#include "app/menu/menu_canvas.hpp"
#include "laps/files/file_laps.hpp"

namespace ortholap::app {

// A file's laps and sectors, scrolling to keep one in sight. The best times are purple.
class LapTable {
 public:
  explicit LapTable(const laps::FileLaps& laps);

  void draw(MenuCanvas& menu, draw::Rect area, std::size_t selected, std::size_t reference);
  std::optional<std::size_t> lap_under(draw::Point pixel) const;  // as last drawn
  int rows_shown() const { return static_cast<int>(shown_); }
  bool scroll(const Input& input);  // true for a dragging finger

 private:
  std::size_t sector_columns(double width) const;
  void draw_lap(MenuCanvas& menu, draw::Rect row, std::size_t index, bool selected, bool reference) const;

  const laps::FileLaps& laps_;
  std::size_t best_;
  std::vector<std::int64_t> best_sectors_ms_;  // as many as have a column
  std::size_t first_ = 0;
  std::size_t shown_ = 1;
  draw::Rect rows_px_;
  std::optional<std::size_t> followed_;  // the selection that was last brought into view
  std::optional<std::size_t> held_lap_;  // under the finger
};

}  // namespace ortholap::app
