#include <algorithm>
#include <array>
#include <atomic>

#include "platform/desktop/render/back_ends.hpp"
#include "platform/desktop/render/sdl_handles.hpp"
#include "render/gl/gl_painter.hpp"

namespace ortholap::render {
namespace {

constexpr GLenum kContextLost = 0x0507;  // of KHR_robustness

using GlContext = std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)>;

SDL_Window* make_gl_window(const WindowMaker& make_window) {
  ask_for_gles();
  SDL_Window* window = make_window(SDL_WINDOW_OPENGL);
  if (!window) throw io::WorkError(SDL_GetError());
  return window;
}

// Best is one that says when the card has been reset, which not every driver offers.
GlContext make_context(SDL_Window* window) {
  for (const int on_reset : {SDL_GL_CONTEXT_RESET_LOSE_CONTEXT, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION}) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, on_reset);
    if (SDL_GLContext context = SDL_GL_CreateContext(window)) return {context, SDL_GL_DeleteContext};
  }
  throw io::WorkError(SDL_GetError());
}

class GlDisplay final : public GpuDisplay {
 public:
  explicit GlDisplay(SDL_Window* window) : window_(window), context_(make_context(window)) {
    SDL_GL_SetSwapInterval(1);
    SDL_AddEventWatch(watch, &lost_);
  }
  GlDisplay(const GlDisplay&) = delete;
  GlDisplay& operator=(const GlDisplay&) = delete;
  ~GlDisplay() override { SDL_DelEventWatch(watch, &lost_); }

  Renderer renderer() const override { return Renderer::gpu; }
  std::string_view device() const override { return painter_.gl().device(); }
  FrameCost cost() const override { return painter_.cost(); }

  draw::Size size() const override {
    draw::Size size;
    SDL_GL_GetDrawableSize(window_, &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
  }

  draw::Canvas& begin_frame(std::span<const DrawList* const> pictures) override {
    if (lost_ || SDL_GL_MakeCurrent(window_, context_.get()) != 0) throw io::WorkError("its context was lost");
    if (const GLenum error = painter_.gl().GetError(); error == kContextLost || error == GL_OUT_OF_MEMORY)
      throw io::WorkError(error == kContextLost ? "its context was lost" : "it ran out of memory");
    return painter_.begin(pictures, size());
  }

  void finish_frame() override { painter_.finish(); }
  void wait_for_card() override { painter_.gl().Finish(); }
  draw::Canvas capture() override { return painter_.read(); }

  void present() override {
    finish_frame();
    SDL_GL_SwapWindow(window_);
  }

 private:
  // Where the system takes contexts away, SDL says so with this event.
  static int watch(void* lost, SDL_Event* event) {
    if (event->type == SDL_RENDER_DEVICE_RESET) *static_cast<std::atomic<bool>*>(lost) = true;
    return 0;
  }

  SDL_Window* window_;
  GlContext context_;
  GlPainter painter_{SDL_GL_GetProcAddress};
  std::atomic<bool> lost_ = false;
};

}  // namespace

void ask_for_gles() {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);  // the scene has its own
}

std::unique_ptr<GpuDisplay> open_gpu_display(const WindowMaker& make_window) {
  return std::make_unique<GlDisplay>(make_gl_window(make_window));
}

bool is_software_device(std::string_view name) {
  constexpr std::array<std::string_view, 6> kSigns{"llvmpipe",    "softpipe", "swrast",
                                                   "SwiftShader", "Software", "GDI Generic"};
  return std::any_of(kSigns.begin(), kSigns.end(),
                     [name](std::string_view sign) { return name.find(sign) != std::string_view::npos; });
}

}  // namespace ortholap::render
