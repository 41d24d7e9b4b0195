#pragma once

#include <cairo.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include "draw/shapes.hpp"

namespace ortholap::draw {

// How the player sees a canvas, which decides how large menus and instruments are.
struct Viewing {
  double pixels_per_point = 1.0;  // a point is a CSS pixel: a fingertip covers 44 of them
  double size = 1.0;              // the player's setting
  bool touch = false;             // the last input came from a finger
  bool pad = false;               // or from a gamepad
};

// Where typing goes, in pixels. It is empty while no field is in use.
struct TextSpot {
  Rect field;
  Rect caret;
};

// Pixels (premultiplied 0xAARRGGBB) and cairo to draw on them. Text is in draw/text.hpp.
class Canvas {
 public:
  explicit Canvas(Size size);                                   // its own pixels, transparent
  Canvas(std::uint32_t* pixels, Size size, int stride_pixels);  // someone else's, which must outlive it

  // Draws on those whole pixels of this canvas, as far as they lie on it.
  Canvas part(Rect area) const;

  Size size() const;
  Rect bounds() const;
  cairo_t* cairo() const { return cairo_.get(); }
  cairo_surface_t* surface() const { return cairo_get_target(cairo_.get()); }
  std::uint32_t* row(int y) const;

  void set_colour(Colour colour);
  void clear(Colour colour = {0, 0.0});
  void fill(Rect rect, Colour colour, double corner_radius = 0.0);
  void outline(Rect rect, Colour colour, double line_width, double corner_radius = 0.0);
  void disc(Point centre, double radius, Colour colour);
  void polygon(std::span<const Point> corners, Colour colour);
  void line(Point from, Point to, Colour colour, double width);
  void polyline(std::span<const Point> points, Colour colour, double width, bool closed = false);
  // Lays another canvas over this one, at whole pixels so that it is a fast copy.
  void paste(const Canvas& other, Point top_left, double alpha = 1.0);

  void save_png(const std::filesystem::path& file) const;  // atomically

  Viewing viewing;
  TextSpot text_spot;  // as drawn, so that an input method can show its text there

 private:
  explicit Canvas(cairo_surface_t* surface);

  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> cairo_;
};

}  // namespace ortholap::draw
