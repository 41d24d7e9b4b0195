#pragma once

#include <optional>
#include <span>

#include "render/gl/gl_frame.hpp"
#include "render/gl/gl_renderer.hpp"

namespace ortholap::render {

// A display's frames in the context that is current. After that is lost, only a new painter can draw.
class GlPainter {
 public:
  // This and begin() throw io::WorkError.
  explicit GlPainter(Gl::LookUp look_up) : gl_(look_up) {}
  GlPainter(const GlPainter&) = delete;
  GlPainter& operator=(const GlPainter&) = delete;

  draw::Canvas& begin(std::span<const DrawList* const> pictures, draw::Size size);
  void finish();
  draw::Canvas read();

  const Gl& gl() const { return gl_; }
  FrameCost cost() const { return cost_; }

 private:
  Gl gl_;
  std::optional<GlFrame> frame_;
  std::optional<GlRenderer> scene_;
  FrameCost cost_;
  bool had_picture_ = false;
  bool finished_ = true;
};

}  // namespace ortholap::render
