#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "draw/text.hpp"
#include "view/hud/hud_info.hpp"
#include "view/scene/moment.hpp"

namespace ortholap::view {

// Few sizes, because Pango takes about a millisecond to load each.
inline constexpr double kLabelSize = 15.0;
inline constexpr double kValueSize = 21.0;
inline constexpr double kHeadingSize = 30.0;
inline constexpr double kLapTimeSize = 54.0;
inline constexpr double kSpeedSize = 74.0;

inline constexpr double kColumnWidth = 310.0;  // of the panels on the right
inline constexpr double kPanelRadius = 8.0;
inline constexpr double kPanelGap = 8.0;
inline constexpr double kPanelPadding = 14.0;

inline constexpr draw::Colour kInk{0x0d1117};          // for text on a bright colour
inline constexpr draw::Colour kUnlit{0xffffff, 0.13};  // a lamp or a bar that is off

constexpr draw::TextStyle label_style(draw::Align align = draw::Align::left,
                                      draw::Colour colour = draw::theme::kDimText) {
  return {.size_px = kLabelSize, .colour = colour, .face = draw::Face::bold, .align = align};
}

constexpr draw::TextStyle display_style(double size, draw::Align align = draw::Align::left,
                                        draw::Colour colour = draw::theme::kText) {
  return {.size_px = size, .colour = colour, .face = draw::Face::display, .align = align};
}

constexpr draw::TextStyle at_most(double width, draw::TextStyle style) {
  style.max_width_px = width;
  return style;
}

// Only ASCII letters change.
std::string capitals(std::string text);

// Draws in the instruments' units, which are pixels at 1080p. Sizes in text styles are in those units too.
class Pen {
 public:
  Pen(draw::Canvas& canvas, double scale, draw::Point origin_px = {})
      : canvas_(&canvas), scale_(scale), origin_px_(origin_px) {}

  draw::Canvas& canvas() const { return *canvas_; }
  double scale() const { return scale_; }
  draw::Point pixel(draw::Point at) const { return {origin_px_.x + at.x * scale_, origin_px_.y + at.y * scale_}; }
  Pen moved_to(draw::Point origin) const;  // to the nearest whole pixel

  void fill(draw::Rect rect, draw::Colour colour, double corner_radius = 0.0) const;  // snapped to pixels
  void disc(draw::Point centre, double radius, draw::Colour colour) const;
  void polygon(std::initializer_list<draw::Point> corners, draw::Colour colour) const;
  void chequer(draw::Point top_left, int columns, int rows, double square) const;

  // Returns the width.
  double text(std::string_view utf8, draw::Point at, draw::TextStyle style) const;
  draw::Size text_size(std::string_view utf8, draw::TextStyle style) const;
  // ASCII, a character at a time, so that a number that changes every frame is never laid out again.
  void figures(std::string_view ascii, draw::Point at, draw::TextStyle style) const;

 private:
  draw::TextStyle in_pixels(draw::TextStyle style) const;

  draw::Canvas* canvas_;
  double scale_;
  draw::Point origin_px_;
};

// A dark panel that is painted again only when what it shows has changed.
class Panel {
 public:
  // `content` must differ whenever `paint` would paint something else. Returns a pen at the panel's top left corner,
  // for whatever changes every frame.
  Pen show(const Pen& screen, draw::Rect box, std::string content, const std::function<void(const Pen&)>& paint);

 private:
  std::optional<draw::Canvas> picture_;
  std::string content_;
};

// What every instrument is given.
struct HudFrame {
  Pen screen;
  draw::Rect area;  // inside the margins and above the credits
  const Moment& moment;
  const HudInfo& info;
  bool compact = false;  // the screen is small, so leave out what matters least
};

}  // namespace ortholap::view
