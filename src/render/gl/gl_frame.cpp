#include "render/gl/gl_frame.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "draw/theme.hpp"
#include "io/error.hpp"
#include "render/draw_list.hpp"
#include "render/pixel.hpp"

namespace ortholap::render {
namespace {

constexpr draw::Size kCanvasPatch{240, 60};

// A loop that the compiler vectorises, as WebAssembly's memcmp is not.
bool has_ink(std::span<const std::uint32_t> pixels) {
  std::uint32_t ink = 0;
  for (const std::uint32_t pixel : pixels) ink |= pixel;
  return ink != 0;
}

}  // namespace

GlFrame::GlFrame(const Gl& gl) : gl_(gl), program_(gl, Program::Job::frame) {
  gl.GenFramebuffers(1, &sampled_);
  gl.GenFramebuffers(1, &resolved_);
  gl.GenRenderbuffers(1, &colours_);
  gl.GenRenderbuffers(1, &depths_);
  gl.ActiveTexture(GL_TEXTURE0 + kSceneUnit);
  scene_ = gl.make_texture(GL_TEXTURE_2D, GL_NEAREST);
  gl.ActiveTexture(GL_TEXTURE0 + kOverlayUnit);
  gl.make_texture(GL_TEXTURE_2D, GL_NEAREST);
}

void GlFrame::resize(draw::Size size) {
  for (const int unit : {kSceneUnit, kOverlayUnit}) {
    gl_.ActiveTexture(GL_TEXTURE0 + unit);
    gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  }
  gl_.BindFramebuffer(GL_FRAMEBUFFER, resolved_);
  gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, scene_, 0);
  gl_.BindFramebuffer(GL_FRAMEBUFFER, sampled_);
  const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
    gl_.BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl_.RenderbufferStorageMultisample(GL_RENDERBUFFER, kSamples, format, size.width, size.height);
    gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  };
  attach(colours_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(depths_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
  if (gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw io::WorkError("the driver cannot hold a frame of this size");

  canvas_.emplace(size);
  patches_.clear();
  for (int top = 0; top < size.height; top += kCanvasPatch.height) {
    for (int left = 0; left < size.width; left += kCanvasPatch.width) {
      patches_.push_back(
          {left,
           top,
           {std::min(kCanvasPatch.width, size.width - left), std::min(kCanvasPatch.height, size.height - top)}});
    }
  }
}

draw::Canvas& GlFrame::begin(draw::Size size) {
  if (!canvas_ || canvas_->size() != size) resize(size);
  cairo_surface_flush(canvas_->surface());
  for (const Patch& patch : patches_) {
    for (int y = 0; patch.drawn_on && y < patch.size.height; ++y)
      std::fill_n(canvas_->row(patch.top + y) + patch.left, patch.size.width, 0);
  }
  cairo_surface_mark_dirty(canvas_->surface());
  gl_.BindFramebuffer(GL_FRAMEBUFFER, sampled_);
  const Float4 background = rgba_of(draw::theme::kBackground.rgb);
  gl_.ClearColor(background[0], background[1], background[2], 1.0F);
  gl_.Clear(GL_COLOR_BUFFER_BIT);
  return *canvas_;
}

void GlFrame::send_canvas() {
  cairo_surface_flush(canvas_->surface());
  const std::ptrdiff_t stride = cairo_image_surface_get_stride(canvas_->surface()) / 4;
  gl_.ActiveTexture(GL_TEXTURE0 + kOverlayUnit);
  gl_.PixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(stride));
  for (Patch& patch : patches_) {
    const std::uint32_t* first = canvas_->row(patch.top) + patch.left;
    bool drawn_on = false;
    for (int y = 0; y < patch.size.height && !drawn_on; ++y)
      drawn_on = has_ink({first + y * stride, static_cast<std::size_t>(patch.size.width)});
    if (std::exchange(patch.drawn_on, drawn_on) || drawn_on) {
      gl_.TexSubImage2D(GL_TEXTURE_2D, 0, patch.left, patch.top, patch.size.width, patch.size.height, GL_RGBA,
                        GL_UNSIGNED_BYTE, first);
    }
  }
  gl_.PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

void GlFrame::finish() {
  const draw::Size size = canvas_->size();
  send_canvas();
  gl_.BindFramebuffer(GL_READ_FRAMEBUFFER, sampled_);
  gl_.BindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
  gl_.BlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  gl_.BindFramebuffer(GL_FRAMEBUFFER, 0);
  gl_.Viewport(0, 0, size.width, size.height);
  program_.use();
  gl_.DrawArrays(GL_TRIANGLES, 0, 3);
  gl_.Flush();
}

draw::Canvas GlFrame::read() const {
  const draw::Size size = canvas_->size();
  std::vector<std::uint32_t> upside_down(static_cast<std::size_t>(size.width) * size.height);
  gl_.ReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.data());
  draw::Canvas frame(size);
  for (int y = 0; y < size.height; ++y) {
    const std::uint32_t* from = &upside_down[static_cast<std::size_t>(size.height - 1 - y) * size.width];
    std::transform(from, from + size.width, frame.row(y), [](std::uint32_t abgr) {
      return kOpaque | (abgr & 0xffU) << 16U | (abgr & 0xff00U) | (abgr >> 16U & 0xffU);
    });
  }
  cairo_surface_mark_dirty(frame.surface());
  return frame;
}

}  // namespace ortholap::render
