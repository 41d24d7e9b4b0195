#pragma once

#include "draw/canvas.hpp"

namespace ortholap::draw {

// While it lives, nothing is drawn outside the rectangle.
class Clip {
 public:
  Clip(Canvas& canvas, Rect rect) : cairo_(canvas.cairo()) {
    cairo_save(cairo_);
    cairo_rectangle(cairo_, rect.x, rect.y, rect.width, rect.height);
    cairo_clip(cairo_);
  }
  Clip(const Clip&) = delete;
  Clip& operator=(const Clip&) = delete;
  ~Clip() { cairo_restore(cairo_); }

 private:
  cairo_t* cairo_;
};

}  // namespace ortholap::draw
