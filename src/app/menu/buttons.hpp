#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/input/input.hpp"
#include "app/menu/menu_canvas.hpp"

namespace ortholap::app {

// Something to do, by a key, a pad's button or a click.
struct Button {
  std::string key;  // on its cap; may be empty
  std::string label;
  std::vector<std::string> inputs;
  std::function<void()> act;  // without it, the button is dim and does nothing
  bool chief = false;         // the likeliest next step
  bool on = false;            // the chosen one of several
};

Button back_button(std::string label, std::function<void()> act);
double button_width(const MenuCanvas& menu, const Button& button);
// Of a bar of that many lines.
double bar_height(const MenuCanvas& menu, int lines);

// Things to click outside a list of rows. They stay where they were last drawn, so clear them before each drawing.
class Buttons {
 public:
  void clear() { drawn_.clear(); }
  void draw(MenuCanvas& menu, draw::Rect box, const Button& button);
  void draw(MenuCanvas& menu, draw::Rect box, std::string_view key, std::string_view label, std::function<void()> act) {
    draw(menu, box, {std::string(key), std::string(label), {}, std::move(act)});
  }
  // These in a row, in place of all drawn before. Returns where it ends. A row that is too long breaks into
  // lines, of which the last is at `left`.
  double draw_bar(MenuCanvas& menu, draw::Point left, std::span<const Button> buttons);
  // The same, standing on that corner.
  double draw_bar_above(MenuCanvas& menu, draw::Point bottom_left, std::span<const Button> buttons);
  double bar_top() const { return bar_top_; }  // as last drawn

  // True when the input was a click on one that is drawn, or among the inputs of one of `keyed`.
  bool take(const Input& input, std::span<const Button> keyed = {});

 private:
  std::vector<std::pair<draw::Rect, std::function<void()>>> drawn_;  // in pixels
  double bar_top_ = 0.0;
  draw::Point pointer_{-1.0, -1.0};
};

// -1 for up or left and 1 for down or right, when the input is a press or a repeat that way. Otherwise 0.
int vertical_step(const Input& input);
int horizontal_step(const Input& input);

}  // namespace ortholap::app
