#include <algorithm>
#include <optional>
#include <utility>

#include "draw/theme.hpp"
#include "view/ground/back_ends.hpp"
#include "view/ground/gl_device.hpp"
#include "view/ground/gpu_ground.hpp"
#include "view/ground/offscreen.hpp"
#include "view/paint/pixel.hpp"

namespace ortholap::view {
namespace {

// The renderer draws the ground. Cairo draws the rest on a transparent layer, which the renderer lays over it.
class GpuDisplay final : public Display {
 public:
  explicit GpuDisplay(SdlHandle<SDL_Renderer> renderer)
      : own_renderer_(std::move(renderer)), renderer_(own_renderer_.get()) {}
  explicit GpuDisplay(draw::Size size) : offscreen_(std::in_place, size), renderer_(offscreen_->renderer()) {}

  Renderer renderer() const override { return Renderer::gpu; }

  draw::Size size() const override {
    draw::Size size;
    SDL_GetRendererOutputSize(renderer_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
  }

  draw::Canvas& begin_frame(const GroundPlane* ground) override {
    if (!layer_ || layer_->size() != size()) make_layer();
    finished_ = false;
    constexpr std::uint32_t kRgb = draw::theme::kBackground.rgb;
    SDL_SetRenderDrawColor(renderer_, kRgb >> 16U, (kRgb >> 8U) & 0xffU, kRgb & 0xffU, 255);
    SDL_RenderClear(renderer_);
    if (ground) ground_.draw(*ground);
    if (layer_blends_) {
      layer_->clear();
    } else {
      read_pixels(*layer_);
    }
    return *layer_;
  }

  void finish_frame() override {
    if (std::exchange(finished_, true)) return;
    cairo_surface_flush(layer_->surface());
    SDL_UpdateTexture(layer_texture_.get(), nullptr, layer_->row(0), cairo_image_surface_get_stride(layer_->surface()));
    SDL_RenderCopy(renderer_, layer_texture_.get(), nullptr, nullptr);
    SDL_RenderFlush(renderer_);
  }

  draw::Canvas capture() override {
    finish_frame();
    draw::Canvas frame(layer_->size());
    read_pixels(frame);
    return frame;
  }

  void present() override {
    finish_frame();
    SDL_RenderPresent(renderer_);
  }

 private:
  void make_layer() {
    const draw::Size pixels = layer_.emplace(size()).size();
    layer_texture_.reset(made_by_sdl(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING,
                                                       pixels.width, pixels.height),
                                     "a frame"));
    const SDL_BlendMode premultiplied =
        SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
                                   SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    layer_blends_ = SDL_SetTextureBlendMode(layer_texture_.get(), premultiplied) == 0;
  }

  void read_pixels(draw::Canvas& into) const {
    const draw::Size pixels = into.size();
    const SDL_Rect all{0, 0, pixels.width, pixels.height};
    cairo_surface_flush(into.surface());
    SDL_RenderReadPixels(renderer_, &all, SDL_PIXELFORMAT_ARGB8888, into.row(0),
                         cairo_image_surface_get_stride(into.surface()));
    for (std::uint32_t& pixel : std::span(into.row(0), static_cast<std::size_t>(pixels.width) * pixels.height))
      pixel |= kOpaque;
    cairo_surface_mark_dirty(into.surface());
  }

  std::optional<Offscreen> offscreen_;
  SdlHandle<SDL_Renderer> own_renderer_;
  SDL_Renderer* renderer_;
  GpuGround ground_{renderer_};
  std::optional<draw::Canvas> layer_;
  SdlHandle<SDL_Texture> layer_texture_;
  bool finished_ = false;
  bool layer_blends_ = false;  // SDL's software renderer cannot, so there the layer starts as a copy of the ground
};

}  // namespace

std::unique_ptr<Display> open_gpu_display(SDL_Window* window, bool hardware_only) {
  SdlHandle<SDL_Renderer> renderer(
      SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC));
  if (hardware_only && (!renderer || is_software_device(gl_device(renderer.get())))) return nullptr;
  if (!renderer) renderer.reset(made_by_sdl(SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE), "a renderer"));
  return std::make_unique<GpuDisplay>(std::move(renderer));
}

std::unique_ptr<Display> open_gpu_display(draw::Size size) { return std::make_unique<GpuDisplay>(size); }

}  // namespace ortholap::view
