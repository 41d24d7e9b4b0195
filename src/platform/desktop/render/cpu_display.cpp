#include <chrono>
#include <optional>
#include <string_view>

#include "draw/theme.hpp"
#include "platform/desktop/render/back_ends.hpp"
#include "platform/desktop/render/sdl_handles.hpp"
#include "render/cpu/cpu_renderer.hpp"
#include "render/cpu/pacer.hpp"

namespace ortholap::render {
namespace {

bool fits(draw::Rect area, const draw::Canvas& canvas) {
  return area.x >= 0.0 && area.y >= 0.0 && area.right() <= canvas.size().width && area.bottom() <= canvas.size().height;
}

class CpuDisplay : public Display {
 public:
  Renderer renderer() const override { return Renderer::cpu; }

  FrameCost cost() const override { return cost_; }

  draw::Canvas& begin_frame(std::span<const DrawList* const> pictures) override {
    canvas_ = &next_canvas();
    double covered_px = 0.0;
    for (const DrawList* list : pictures) {
      if (fits(list->viewport, *canvas_)) covered_px += list->viewport.width * list->viewport.height;
    }
    if (covered_px < canvas_->bounds().width * canvas_->bounds().height) canvas_->clear(draw::theme::kBackground);

    cost_ = {};
    bool paced = false;
    const auto start = std::chrono::steady_clock::now();
    for (const DrawList* list : pictures) {
      // The window may have shrunk since the list was made.
      if (!fits(list->viewport, *canvas_)) continue;
      const double scale = pacer_.scale(list->lowest_scale);
      scene_.draw(*list, *canvas_, scale);
      cost_.scale = std::min(cost_.scale, scale);
      paced = paced || list->lowest_scale < 1.0;
    }
    if (paced) pacer_.note(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return *canvas_;
  }

  draw::Canvas capture() override {
    draw::Canvas copy(canvas_->size());
    copy.paste(*canvas_, {});
    return copy;
  }

 private:
  virtual draw::Canvas& next_canvas() = 0;

  CpuRenderer scene_;
  ResolutionPacer pacer_;
  FrameCost cost_;
  draw::Canvas* canvas_ = nullptr;
};

class CpuMemoryDisplay final : public CpuDisplay {
 public:
  explicit CpuMemoryDisplay(draw::Size size) : frame_(size) {}

  draw::Size size() const override { return frame_.size(); }
  void present() override {}

 private:
  draw::Canvas& next_canvas() override { return frame_; }

  draw::Canvas frame_;
};

// Draws straight into the window's own pixels, unless they are of an unusual format.
class CpuWindowDisplay final : public CpuDisplay {
 public:
  explicit CpuWindowDisplay(SDL_Window* window) : window_(window) {
    // X11 takes pixels as they are. Left to itself, SDL would pass them through OpenGL, even a software one.
    if (std::string_view(SDL_GetCurrentVideoDriver()) == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    window_pixels();
  }

  draw::Size size() const override {
    const SDL_Surface& pixels = window_pixels();
    return {pixels.w, pixels.h};
  }

  void present() override {
    if (converted_) SDL_BlitSurface(converted_.get(), nullptr, &window_pixels(), nullptr);
    SDL_UpdateWindowSurface(window_);  // fails only just after a resize, and the next frame mends that
  }

 private:
  SDL_Surface& window_pixels() const { return *made_by_sdl(SDL_GetWindowSurface(window_), "the window's picture"); }

  draw::Canvas& next_canvas() override {
    frame_.reset();
    SDL_Surface* pixels = &window_pixels();
    if (pixels->format->format == SDL_PIXELFORMAT_RGB888 || pixels->format->format == SDL_PIXELFORMAT_ARGB8888) {
      converted_.reset();
    } else {
      if (!converted_ || converted_->w != pixels->w || converted_->h != pixels->h) {
        converted_.reset(made_by_sdl(
            SDL_CreateRGBSurfaceWithFormat(0, pixels->w, pixels->h, 32, SDL_PIXELFORMAT_RGB888), "a frame"));
      }
      pixels = converted_.get();
    }
    return frame_.emplace(static_cast<std::uint32_t*>(pixels->pixels), draw::Size{pixels->w, pixels->h},
                          pixels->pitch / 4);
  }

  SDL_Window* window_;
  SdlHandle<SDL_Surface> converted_;
  std::optional<draw::Canvas> frame_;
};

}  // namespace

std::unique_ptr<Display> open_cpu_display(SDL_Window* window) { return std::make_unique<CpuWindowDisplay>(window); }
std::unique_ptr<Display> open_cpu_display(draw::Size size) { return std::make_unique<CpuMemoryDisplay>(size); }

}  // namespace ortholap::render
