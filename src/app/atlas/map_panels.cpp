#include "app/atlas/map_panels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace ortholap::app {
namespace {

constexpr double kPanelMargin = 10.0;
constexpr double kCommandGap = 6.0;
constexpr double kGroupGap = 22.0;
constexpr double kCaptionWidth = 350.0;
constexpr double kCaptionPadding = 12.0;

struct PlacedButton {
  draw::Rect box;
  Button button;
};

double command_height(const MenuCanvas& menu) { return menu.target_height(32.0); }

Button as_shown(const MenuCanvas& menu, Button button) {
  if (menu.narrow()) button.key.clear();
  return button;
}

draw::Rect draw_caption(MenuCanvas& menu, const Caption& caption, double width) {
  const double inner = width - 2.0 * kCaptionPadding;
  const bool tight = menu.narrow() || menu.low();
  std::vector<std::pair<const std::string*, draw::TextStyle>> lines{
      {&caption.title, {.size_px = tight ? 20.0 : 26.0, .face = draw::Face::display, .max_width_px = inner}},
      {&caption.figures, {.size_px = 16.0, .face = draw::Face::bold, .max_width_px = inner, .wrap = true}},
      {&caption.hint, {.size_px = 14.0, .colour = draw::theme::kDimText, .max_width_px = inner, .wrap = true}}};
  for (const std::string& warning : caption.warnings)
    lines.push_back({&warning, {.size_px = 14.0, .colour = draw::theme::kYellow, .max_width_px = inner, .wrap = true}});
  std::erase_if(lines, [](const auto& line) { return line.first->empty(); });

  constexpr double kLineGap = 4.0;
  draw::Rect card{kPanelMargin, kPanelMargin, width, 1.5 * kCaptionPadding - kLineGap};
  for (const auto& [words, style] : lines) card.height += menu.measure(*words, style).height + kLineGap;
  menu.fill(card, {draw::theme::kPanel.rgb, 0.92}, 8.0);
  double top = card.y + 0.75 * kCaptionPadding;
  for (const auto& [words, style] : lines)
    top += menu.text(*words, {card.x + kCaptionPadding, top + 0.6 * style.size_px}, style).height + kLineGap;
  return card;
}

std::vector<PlacedButton> corner_buttons(const MenuCanvas& menu, const CommandGroup& commands) {
  std::vector<PlacedButton> placed;
  double width = 0.0;
  for (const MapCommand& command : commands)
    width = std::max(width, button_width(menu, as_shown(menu, command.button)));
  double top = kPanelMargin;
  for (const MapCommand& command : commands) {
    placed.push_back(
        {{menu.width() - kPanelMargin - width, top, width, command_height(menu)}, as_shown(menu, command.button)});
    top += command_height(menu) + kCommandGap;
  }
  return placed;
}

std::vector<PlacedButton> bar_buttons(const MenuCanvas& menu, const MapFurniture& furniture, double bottom) {
  const double height = command_height(menu);
  const double right = menu.width() - kPanelMargin;
  const auto width_of = [&](const Button& button) { return button_width(menu, as_shown(menu, button)); };
  std::vector<PlacedButton> placed;
  draw::Point next{kPanelMargin, 0.0};
  const auto place = [&](const Button& button) {
    placed.push_back({{next.x, next.y, width_of(button), height}, as_shown(menu, button)});
    next.x = placed.back().box.right() + kCommandGap;
  };
  for (const CommandGroup& group : furniture.bar) {
    const double end = right - (&group == &furniture.bar.back() ? width_of(furniture.more) + kCommandGap : 0.0);
    double width = kGroupGap - 2.0 * kCommandGap;
    for (const MapCommand& command : group) width += width_of(command.button) + kCommandGap;
    if (!placed.empty() && !group.empty())
      next = next.x + width > end ? draw::Point{kPanelMargin, next.y + height + kCommandGap}
                                  : draw::Point{next.x + kGroupGap - kCommandGap, next.y};
    for (const MapCommand& command : group) {
      if (next.x + width_of(command.button) > end) break;
      place(command.button);
    }
  }
  place(furniture.more);
  for (PlacedButton& each : placed) each.box.y += bottom - height - next.y;
  return placed;
}

void draw_scale(MenuCanvas& menu, const view::MapWindow& window, double bottom) {
  constexpr double kLongestBar = 120.0;
  const double metres_per_unit = window.metres_per_pixel() * menu.pixels_per_unit();
  const double length_m = draw::round_length(kLongestBar * metres_per_unit);
  const draw::Rect bar{kPanelMargin + 42.0, bottom - 9.0, length_m / metres_per_unit, 3.0};
  menu.fill({kPanelMargin, bottom - 30.0, std::max(bar.width, 56.0) + 52.0, 30.0}, draw::theme::kPanel, 6.0);
  menu.arrow({kPanelMargin + 13.0, bottom - 15.0}, {0.0, -1.0}, draw::theme::kText);
  menu.text("N", {kPanelMargin + 23.0, bottom - 15.0}, {.size_px = 14.0, .face = draw::Face::bold});
  menu.fill(bar, draw::theme::kText);
  menu.text(length_m < 1000.0 ? fmt::format("{:g} m", length_m) : fmt::format("{:g} km", length_m / 1000.0),
            {bar.x, bottom - 19.0}, {.size_px = 13.0});
}

}  // namespace

MapPanels draw_map_panels(MenuCanvas& menu, Buttons& buttons, const MapFurniture& furniture,
                          const view::MapWindow& window, double bottom_px) {
  const std::vector<PlacedButton> corner = corner_buttons(menu, furniture.corner);
  const std::vector<PlacedButton> bar =
      bar_buttons(menu, furniture, menu.height() - bottom_px / menu.pixels_per_unit() - kCommandGap);
  const double corner_left = corner.front().box.x;
  const double room = corner_left - kCommandGap - kPanelMargin;
  const draw::Rect card = draw_caption(menu, furniture.caption, menu.narrow() ? room : std::min(kCaptionWidth, room));
  const double bar_top = bar.front().box.y;
  draw_scale(menu, window, bar_top - kCommandGap);

  MapPanels panels{{menu.in_pixels(card)}};
  buttons.clear();
  for (const std::vector<PlacedButton>* placed : {&corner, &bar}) {
    for (const PlacedButton& each : *placed) {
      buttons.draw(menu, each.box, each.button);
      panels.covered_px.push_back(menu.in_pixels(each.box.inset(-kCommandGap)));
    }
  }
  const bool beside = menu.width() > 1.3 * menu.height();
  const draw::Rect free = beside ? draw::Rect{card.right(), 0.0, corner_left - card.right(), bar_top}
                                 : draw::Rect{0.0, card.bottom(), menu.width(), bar_top - card.bottom()};
  panels.free_px = menu.in_pixels(free.inset(0.08 * std::min(free.width, free.height)));
  return panels;
}

}  // namespace ortholap::app
