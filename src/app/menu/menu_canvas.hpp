#pragma once

#include <string_view>

#include "draw/text.hpp"

namespace ortholap::app {

// A canvas measured in layout units. A desktop's window holds at least 1100 by 720 of them, and a phone 450 by 800 or
// 1055 by 487. None holds fewer than 440 either way. Sizes in a TextStyle count as units here too.
class MenuCanvas {
 public:
  explicit MenuCanvas(draw::Canvas& canvas);
  // With units so small that it holds at least that many, for a layout that cannot give way.
  MenuCanvas(draw::Canvas& canvas, draw::Size least);
  MenuCanvas shrunk(double share) const;
  MenuCanvas redirected(draw::Canvas& other) const;  // with the same units

  bool narrow() const { return width() < 800.0; }  // it has room for one column
  bool low() const { return height() < 640.0; }
  bool compact() const { return narrow() || low(); }
  bool touch() const { return canvas_.viewing.touch; }
  bool pad() const { return canvas_.viewing.pad; }
  // That height, or what a finger needs if one is in use.
  double target_height(double for_a_mouse) const;

  double width() const { return canvas_.size().width / pixels_per_unit_; }
  double height() const { return canvas_.size().height / pixels_per_unit_; }
  double pixels_per_unit() const { return pixels_per_unit_; }
  draw::Point point_in_pixels(draw::Point point) const {
    return {point.x * pixels_per_unit_, point.y * pixels_per_unit_};
  }
  draw::Rect in_pixels(draw::Rect rect) const;  // on whole pixels, for sharp edges
  draw::Canvas& canvas() const { return canvas_; }

  void fill(draw::Rect rect, draw::Colour colour, double corner_radius = 0.0);
  void outline(draw::Rect rect, draw::Colour colour, double corner_radius = 0.0);
  void bar(draw::Rect rect, double share, draw::Colour colour);
  // A small triangle that points along `towards`, which has unit length.
  void arrow(draw::Point centre, draw::Point towards, draw::Colour colour);
  // A key's name on a key's cap, from `left` on. Returns the cap.
  draw::Rect key_cap(std::string_view name, draw::Point left);
  // A key's cap and what it does. Returns both, with the gap before the next.
  draw::Rect key_hint(std::string_view name, std::string_view meaning, draw::Point left);

  draw::Rect text(std::string_view utf8, draw::Point at, const draw::TextStyle& style);
  draw::Rect measure(std::string_view utf8, const draw::TextStyle& style) const;

 private:
  draw::TextStyle scaled(draw::TextStyle style) const;
  draw::Rect in_units(draw::Rect pixels) const;

  draw::Canvas& canvas_;
  double pixels_per_unit_;
};

}  // namespace ortholap::app
