#include "app/menu/row_drawing.hpp"

#include "io/unicode.hpp"

namespace ortholap::app {
namespace {

using draw::Align;
using draw::Colour;
using draw::Rect;

constexpr double kRowPadding = 16.0;
constexpr double kBadgeWidth = 76.0;
constexpr double kValueSize = 18.0;

void draw_adjustable(MenuCanvas& menu, Rect box, const Row& row, Colour ink) {
  const Rect area{box.right() - value_width(box.width), box.y, value_width(box.width), box.height};
  const double y = box.centre().y;
  menu.arrow({area.x + kArrowWidth / 2.0, y}, {-1.0, 0.0}, ink.faded(0.7));
  menu.arrow({area.right() - kArrowWidth / 2.0, y}, {1.0, 0.0}, ink.faded(0.7));
  if (row.level) {
    menu.bar({area.x + kArrowWidth, y - 3.0, area.width - 130.0, 6.0}, *row.level, ink);
    menu.text(row.value, {area.right() - kArrowWidth, y},
              {.size_px = kValueSize, .colour = ink, .align = Align::right});
  } else {
    menu.text(row.value, {area.centre().x, y},
              {.size_px = kValueSize,
               .colour = ink,
               .align = Align::centre,
               .max_width_px = area.width - 2.0 * kArrowWidth + 12.0});
  }
}

}  // namespace

// The end of the text, where the typing happens, is the part that shows.
void draw_field(MenuCanvas& menu, Rect field, const Row& row, bool selected) {
  constexpr std::size_t kMostCharactersShown = 48;
  const draw::TextStyle style{.size_px = 17.0};
  std::string dots;
  for (std::size_t i = 0; row.secret && i < std::min(row.typed->size(), kMostCharactersShown); ++i) dots += "•";
  std::string_view shown = row.secret ? std::string_view(dots) : std::string_view(*row.typed);
  while (shown.size() > 3 * kMostCharactersShown ||
         (!shown.empty() && menu.measure(shown, style).width > field.width - 22.0)) {
    io::take_code_point(shown);
  }
  menu.fill(field, draw::theme::kBackground, 5.0);
  const draw::Point start{field.x + 10.0, field.centre().y};
  if (shown.empty())
    menu.text(row.value, start,
              {.size_px = 17.0, .colour = draw::theme::kDimText.faded(0.6), .max_width_px = field.width - 20.0});
  const Rect text = menu.text(shown, start, style);
  if (!selected) return;
  const Rect caret{text.right(), start.y - 10.0, 2.0, 20.0};
  menu.fill(caret, draw::theme::kAccent);
  menu.canvas().text_spot = {menu.in_pixels(field), menu.in_pixels(caret)};
}

void draw_row(MenuCanvas& menu, Rect box, const Row& row, bool selected) {
  const Colour ink = selected ? draw::theme::kBackground : draw::theme::kText;
  menu.fill(box, selected ? draw::theme::kAccent : draw::theme::kRaised.faded(0.85), 6.0);

  double left = box.x + kRowPadding;
  if (row.icon) {
    row.icon(menu, {left - 4.0, box.y + 4.0, 44.0, box.height - 8.0}, ink);
    left += 52.0;
  }
  double right = box.right() - kRowPadding;
  if (row.badge) {
    right -= kBadgeWidth;
    row.badge(menu, {right, box.y, kBadgeWidth, box.height}, ink);
  }
  const bool two_lines = !row.detail.empty();
  draw::TextStyle label_style{.size_px = box.height > 44.0 && !two_lines && !menu.narrow() && !menu.low() ? 21.0 : 18.0,
                              .colour = ink,
                              .face = draw::Face::bold};
  if (row.typed != nullptr) {
    right = std::max(box.x + 130.0, std::min(left + menu.measure(row.label, label_style).width + 12.0, box.centre().x));
    draw_field(menu, {right, box.y + 5.0, box.right() - right - 5.0, box.height - 10.0}, row, selected);
  } else if (row.adjust) {
    right = box.right() - value_width(box.width);
    draw_adjustable(menu, box, row, ink);
  } else {
    const draw::TextStyle style{.size_px = 16.0,
                                .colour = selected ? ink : draw::theme::kDimText,
                                .align = Align::right,
                                .max_width_px = box.width * 0.62};
    right -= menu.text(row.value, {right, box.centre().y}, style).width;
  }
  if (two_lines) {
    menu.text(row.detail, {left, box.centre().y + 11.0},
              {.size_px = 14.0, .colour = selected ? ink : draw::theme::kDimText, .max_width_px = right - left - 4.0});
  }
  label_style.max_width_px = right - left - 4.0;
  menu.text(row.label, {left, box.centre().y - (two_lines ? 9.0 : 0.0)}, label_style);
}

}  // namespace ortholap::app
