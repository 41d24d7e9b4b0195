#include "view/hud/pen.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace ortholap::view {
namespace {

// In ems, of the display face. Every digit gets the same room, so that a running time stands still.
double figure_advance(char character) { return character == '.' || character == ':' || character == ' ' ? 0.25 : 0.5; }

}  // namespace

std::string capitals(std::string text) {
  for (char& letter : text) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return text;
}

Pen Pen::moved_to(draw::Point origin) const {
  const draw::Point at = pixel(origin);
  return {*canvas_, scale_, {std::round(at.x), std::round(at.y)}};
}

void Pen::fill(draw::Rect rect, draw::Colour colour, double corner_radius) const {
  const draw::Point from = pixel({rect.x, rect.y});
  const draw::Point to = pixel({rect.right(), rect.bottom()});
  const double x = std::round(from.x);
  const double y = std::round(from.y);
  canvas_->fill({x, y, std::round(to.x) - x, std::max(1.0, std::round(to.y) - y)}, colour, corner_radius * scale_);
}

void Pen::disc(draw::Point centre, double radius, draw::Colour colour) const {
  canvas_->disc(pixel(centre), radius * scale_, colour);
}

void Pen::polygon(std::initializer_list<draw::Point> corners, draw::Colour colour) const {
  std::vector<draw::Point> pixels(corners);
  for (draw::Point& corner : pixels) corner = pixel(corner);
  canvas_->polygon(pixels, colour);
}

void Pen::chequer(draw::Point top_left, int columns, int rows, double square) const {
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      fill({top_left.x + column * square, top_left.y + row * square, square, square},
           (row + column) % 2 == 0 ? draw::theme::kText : kInk);
    }
  }
}

draw::TextStyle Pen::in_pixels(draw::TextStyle style) const {
  style.size_px *= scale_;
  style.max_width_px *= scale_;
  return style;
}

double Pen::text(std::string_view utf8, draw::Point at, draw::TextStyle style) const {
  return draw::text(*canvas_, utf8, pixel(at), in_pixels(style)).width / scale_;
}

draw::Size Pen::text_size(std::string_view utf8, draw::TextStyle style) const {
  const draw::Size size = draw::text_size(utf8, in_pixels(style));
  return {static_cast<int>(std::ceil(size.width / scale_)), static_cast<int>(std::ceil(size.height / scale_))};
}

void Pen::figures(std::string_view ascii, draw::Point at, draw::TextStyle style) const {
  // Whole pixels, or the digits would be spaced unevenly.
  const auto advance = [&](char character) {
    return std::round(figure_advance(character) * style.size_px * scale_) / scale_;
  };
  double width = 0.0;
  for (const char character : ascii) width += advance(character);
  double x = at.x - (style.align == draw::Align::left ? 0.0 : style.align == draw::Align::centre ? width / 2.0 : width);
  style.align = draw::Align::centre;
  for (const char& character : ascii) {
    text(character == '-' ? "\u2212" : std::string_view(&character, 1), {x + advance(character) / 2.0, at.y}, style);
    x += advance(character);
  }
}

Pen Panel::show(const Pen& screen, draw::Rect box, std::string content, const std::function<void(const Pen&)>& paint) {
  const draw::Size size{std::max(1, static_cast<int>(std::lround(box.width * screen.scale()))),
                        std::max(1, static_cast<int>(std::lround(box.height * screen.scale())))};
  const bool resized = !picture_ || picture_->size() != size;
  if (resized) picture_.emplace(size);
  if (resized || content != content_) {
    content_ = std::move(content);
    picture_->clear();
    // Opaque: it reads over any photo, and is pasted several times faster than one that must be blended.
    picture_->fill(picture_->bounds(), {0x131922}, kPanelRadius * screen.scale());
    paint(Pen(*picture_, screen.scale()));
  }
  const Pen on_panel = screen.moved_to({box.x, box.y});
  screen.canvas().paste(*picture_, on_panel.pixel({}));
  return on_panel;
}

}  // namespace ortholap::view
