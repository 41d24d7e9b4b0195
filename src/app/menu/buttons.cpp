#include "app/menu/buttons.hpp"

#include <algorithm>

#include "app/settings/key_labels.hpp"

namespace ortholap::app {
namespace {

constexpr double kBarButtonHeight = 36.0;
constexpr double kBarButtonGap = 8.0;
constexpr double kWidestButtonLabel = 220.0;

bool is_step(const Input& input) { return input.pressed || input.kind == Input::Kind::repeat; }

// A cap that names one of the button's own keys shows what the layout has there. With a pad, it names the pad's button.
std::string cap_of(const MenuCanvas& menu, const Button& button) {
  for (const std::string& input : button.inputs) {
    if (menu.pad() && device_of(input) == "pad") return key_label(input);
  }
  if (button.key == "+" && key_label("key:=") != "=") return key_label("key:=");  // the two share a key
  const std::string key = "key:" + button.key;
  return std::find(button.inputs.begin(), button.inputs.end(), key) != button.inputs.end() ? key_label(key)
                                                                                           : button.key;
}

draw::TextStyle button_label_style(const Button& button) {
  return {.size_px = 15.0,
          .colour = !button.act                 ? draw::theme::kDimText.faded(0.55)
                    : button.chief || button.on ? draw::theme::kBackground
                                                : draw::theme::kText,
          .face = draw::Face::bold,
          .align = draw::Align::centre};
}

// A phone has no keys to name, and a narrow window no room for them.
bool shows_cap(const MenuCanvas& menu, const Button& button) {
  return !button.key.empty() && !menu.touch() && !menu.narrow();
}

}  // namespace

Button back_button(std::string label, std::function<void()> act) {
  return {"Esc", std::move(label), {"key:Escape", "pad:b", "mouse:right"}, std::move(act)};
}

double button_width(const MenuCanvas& menu, const Button& button) {
  const double label = std::min(menu.measure(button.label, button_label_style(button)).width, kWidestButtonLabel);
  if (!shows_cap(menu, button)) return std::max(label + 24.0, menu.target_height(0.0));
  return label + 26.0 +
         std::max(24.0, menu.measure(cap_of(menu, button), {.size_px = 14.0, .face = draw::Face::bold}).width + 14.0);
}

double bar_height(const MenuCanvas& menu, int lines) {
  return lines * (menu.target_height(kBarButtonHeight) + kBarButtonGap) - kBarButtonGap;
}

void Buttons::draw(MenuCanvas& menu, draw::Rect box, const Button& button) {
  const draw::Rect box_px = menu.in_pixels(box);
  const bool chief = button.chief && button.act;
  menu.fill(box, chief ? draw::theme::kAccent : button.on ? draw::theme::kText : draw::theme::kRaised, 8.0);
  const bool pointed_at = button.act && box_px.contains(pointer_) && !menu.touch();
  menu.outline(box, pointed_at ? draw::theme::kText.faded(0.8) : draw::theme::kDimText.faded(0.22), 8.0);
  const double left =
      !shows_cap(menu, button) ? box.x : menu.key_cap(cap_of(menu, button), {box.x + 6.0, box.centre().y}).right();
  draw::TextStyle style = button_label_style(button);
  style.max_width_px = box.right() - left - 8.0;
  menu.text(button.label, {(left + box.right()) / 2.0, box.centre().y}, style);
  // A low button takes a finger that lands just above or below it.
  const double reach = (menu.target_height(box.height) - box.height) / 2.0;
  drawn_.emplace_back(menu.in_pixels({box.x, box.y - reach, box.width, box.height + 2.0 * reach}), button.act);
}

double Buttons::draw_bar(MenuCanvas& menu, draw::Point left, std::span<const Button> buttons) {
  clear();
  const double height = menu.target_height(kBarButtonHeight);
  std::vector<draw::Rect> boxes;
  draw::Point next{left.x, 0.0};
  for (const Button& button : buttons) {
    const double width = button_width(menu, button);
    if (!boxes.empty() && next.x + width > menu.width() - kBarButtonGap)
      next = {left.x, next.y + height + kBarButtonGap};
    boxes.push_back({next.x, next.y, width, height});
    next.x += width + kBarButtonGap;
  }
  bar_top_ = left.y + kBarButtonHeight / 2.0 - height - next.y;
  for (std::size_t i = 0; i < buttons.size(); ++i)
    draw(menu, {boxes[i].x, bar_top_ + boxes[i].y, boxes[i].width, height}, buttons[i]);
  return next.x;
}

double Buttons::draw_bar_above(MenuCanvas& menu, draw::Point bottom_left, std::span<const Button> buttons) {
  return draw_bar(menu, {bottom_left.x, bottom_left.y - kBarButtonHeight / 2.0}, buttons);
}

bool Buttons::take(const Input& input, std::span<const Button> keyed) {
  if (input.kind == Input::Kind::pointer) pointer_ = input.at;
  if (!input.pressed) return false;
  for (const auto& [box_px, act] : drawn_) {
    if (input.name != "mouse:left" || !box_px.contains(input.at)) continue;
    if (act) act();
    return true;
  }
  for (const Button& button : keyed) {
    if (!button.act || std::find(button.inputs.begin(), button.inputs.end(), input.name) == button.inputs.end())
      continue;
    button.act();
    return true;
  }
  return false;
}

int vertical_step(const Input& input) {
  if (!is_step(input)) return 0;
  if (is_any(input.name, {"key:Up", "pad:dpup", "pad:lefty-"})) return -1;
  return is_any(input.name, {"key:Down", "pad:dpdown", "pad:lefty+"}) ? 1 : 0;
}

int horizontal_step(const Input& input) {
  if (!is_step(input)) return 0;
  if (is_any(input.name, {"key:Left", "pad:dpleft", "pad:leftx-"})) return -1;
  return is_any(input.name, {"key:Right", "pad:dpright", "pad:leftx+"}) ? 1 : 0;
}

}  // namespace ortholap::app
