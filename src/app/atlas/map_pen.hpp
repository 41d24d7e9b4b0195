#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/menu/menu_canvas.hpp"
#include "course/route/street_route.hpp"
#include "view/atlas/map_window.hpp"

namespace ortholap::app {

using PixelLine = std::vector<draw::Point>;

// The parts of a line that touch the area, without the points that bend it by less than a third of a pixel.
std::vector<PixelLine> visible_parts(std::span<const draw::Point> line, draw::Rect area);

// Draws marks over a map. Sizes are in the menu's units, and places in pixels.
class MapPen {
 public:
  MapPen(MenuCanvas& menu, const view::MapWindow& window) : menu_(menu), window_(window) {}

  const view::MapWindow& window() const { return window_; }
  draw::Canvas& canvas() const { return menu_.canvas(); }
  double px(double units) const { return units * menu_.pixels_per_unit(); }
  bool shows(draw::Point at) const { return window_.bounds().inset(-px(20.0)).contains(at); }
  PixelLine pixels_of(std::span<const geo::Wpos> places, bool closed) const;

  void stroke(std::span<const draw::Point> line, draw::Colour colour, double width);
  // With a dark rim, to stand out on any ground.
  void cased(std::span<const draw::Point> line, draw::Colour colour, double width);
  void arrows(std::span<const draw::Point> line, draw::Colour colour);
  // With its arrows. The legs from `first_open_leg` on are only shown, and not yet clicked.
  void route(const course::StreetRoute& route, draw::Colour colour, std::optional<int> first_open_leg = {});
  void dot(draw::Point at, double radius, draw::Colour colour);
  void dots(std::span<const draw::Point> places, double radius, draw::Colour colour);  // on whole pixels
  void ring(draw::Point at, double radius, draw::Colour colour);
  void badge(draw::Point at, const std::string& text, draw::Colour colour);  // a disc with a few letters
  // Beside a mark. Returns its box, or nothing where it would cover an earlier one.
  std::optional<draw::Rect> tag(draw::Point at, const std::string& text, draw::Colour colour = draw::theme::kText);
  void warning(geo::Wpos place, const std::string& words);

 private:
  MenuCanvas& menu_;
  const view::MapWindow& window_;
  std::vector<draw::Rect> taken_;
};

std::string length_words(double length_m);  // "3,337 m"

}  // namespace ortholap::app
