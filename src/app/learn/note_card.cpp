#include "app/learn/note_card.hpp"

namespace ortholap::app {

void draw_pedal_mark(MenuCanvas& menu, draw::Point left, learn::Pedals pedals) {
  const auto bar = [&](double height, draw::Colour colour) {
    menu.fill({left.x, left.y - height / 2.0, 4.0, height}, colour, 2.0);
  };
  if (pedals == learn::Pedals::brake || pedals == learn::Pedals::still_braking) return bar(18.0, draw::theme::kRed);
  pedals == learn::Pedals::flat_out ? bar(4.0, draw::theme::kGreen) : bar(10.0, draw::theme::kYellow);
}

void draw_figure(MenuCanvas& menu, draw::Point left, const std::string& label, const std::string& value) {
  menu.text(label, left, {12.0, draw::theme::kDimText, draw::Face::bold});
  menu.text(value, {left.x, left.y + 23.0}, {.size_px = 24.0, .face = draw::Face::display});
}

void draw_note(MenuCanvas& menu, draw::Rect area, const learn::CornerNote& note, bool mph) {
  const draw::Rect side = menu.text(note.corner.turns_left ? "LEFT" : "RIGHT", {area.right(), area.y + 16.0},
                                    {12.0, draw::theme::kDimText, draw::Face::bold, draw::Align::right});
  menu.text(note.corner.label(), {area.x, area.y + 13.0},
            {.size_px = 28.0, .face = draw::Face::display, .max_width_px = side.x - area.x - 8.0});
  draw_pedal_mark(menu, {area.x, area.y + 47.0}, note.pedals);
  menu.text(note.braking, {area.x + 13.0, area.y + 47.0},
            {.size_px = 17.0, .face = draw::Face::bold, .max_width_px = area.width - 13.0});
  draw_figure(menu, {area.x, area.y + 78.0}, "GEAR", std::to_string(note.gear));
  draw_figure(menu, {area.x + 0.2 * area.width, area.y + 78.0}, "LOWEST", learn::speed_text(note.lowest_mps, mph));
  draw_figure(menu, {area.x + 0.58 * area.width, area.y + 78.0}, "ARRIVING AT",
              learn::speed_text(note.approach_mps, mph));
  menu.text(note.advice, {area.x, area.y + 134.0},
            {.size_px = 15.0, .colour = draw::theme::kDimText, .max_width_px = area.width, .wrap = true});
}

}  // namespace ortholap::app
