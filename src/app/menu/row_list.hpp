#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/input/input.hpp"
#include "app/menu/row.hpp"

namespace ortholap::app {

// Escape, B or a right click.
bool is_back(const Input& input);
// Typing, pasting, Backspace and Delete. False for any other input.
bool edit_text(const Input& input, std::string& text);

// A scrolling column of rows with one selected, worked by keyboard, pad, mouse or finger. The rows are made afresh for
// each call, so they never show an old value.
class RowList {
 public:
  void take(const Input& input, std::span<const Row> rows);
  void draw(MenuCanvas& menu, draw::Rect area, std::span<const Row> rows);
  // What it takes to show them all.
  static double least_height(const MenuCanvas& menu, std::span<const Row> rows);

  int selected = 0;

 private:
  void press(const std::string& input, bool repeated, std::span<const Row> rows);
  void click(const Input& input, std::span<const Row> rows);
  void drag(const Input& input, std::size_t row_count);
  std::optional<int> row_under(draw::Point pixel, std::size_t row_count) const;

  // As last drawn, for the mouse.
  draw::Rect area_px_;
  double row_px_ = 1.0;
  double pixels_per_unit_ = 1.0;
  int shown_count_ = 1;

  double scrolled_rows_ = 0.0;
  std::optional<double> finger_y_px_;  // while one drags the list
  int dragged_with_ = -1;              // the selected row, which may be dragged out of sight until another is chosen
};

}  // namespace ortholap::app
