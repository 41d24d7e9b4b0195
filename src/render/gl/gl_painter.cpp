#include "render/gl/gl_painter.hpp"

#include <utility>

namespace ortholap::render {

draw::Canvas& GlPainter::begin(std::span<const DrawList* const> pictures, draw::Size size) {
  // The shaders wait until here, so that finding a software driver costs no compiling.
  if (!frame_) frame_.emplace(gl_);
  if (!scene_ && !pictures.empty()) scene_.emplace(gl_);
  draw::Canvas& canvas = frame_->begin(size);
  // The first picture may be the only one, and so must be whole.
  cost_ = pictures.empty() ? FrameCost{} : scene_->draw(pictures, canvas.size(), had_picture_);
  had_picture_ = !pictures.empty();
  finished_ = false;
  return canvas;
}

void GlPainter::finish() {
  if (std::exchange(finished_, true)) return;
  frame_->finish();
  ++cost_.draw_calls;
}

draw::Canvas GlPainter::read() {
  finish();
  return frame_->read();
}

}  // namespace ortholap::render
