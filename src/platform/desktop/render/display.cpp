#include "render/display.hpp"

#include <filesystem>
#include <system_error>
#include <utility>

#include "platform/desktop/render/back_ends.hpp"
#include "platform/desktop/render/sdl_handles.hpp"

namespace ortholap::render {
namespace {

constexpr int kMostContexts = 3;        // a driver that keeps losing them is given up
constexpr int kFramesToForgive = 3600;  // but a loss after a minute's good work, as from sleep, does not count

// Asking OpenGL means loading its driver, which takes 100 ms even when it is only llvmpipe.
bool may_have_graphics_card() {
#ifdef __linux__
  for (const char* device : {"/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0"}) {
    std::error_code unreadable;
    if (std::filesystem::exists(device, unreadable)) return true;
  }
  return false;
#else
  return true;
#endif
}

// Draws with OpenGL for as long as that works, in a new context when one is lost, and otherwise on the processor.
class GuardedDisplay final : public Display {
 public:
  using CpuOpener = std::function<std::unique_ptr<Display>()>;

  GuardedDisplay(WindowMaker make_window, CpuOpener open_cpu, Renderer wanted)
      : make_window_(std::move(make_window)), open_cpu_(std::move(open_cpu)) {
    try {
      std::unique_ptr<GpuDisplay> gpu = open_gpu_display(make_window_);
      if (wanted == Renderer::gpu || !is_software_device(gpu->device())) inner_ = std::move(gpu);
    } catch (const io::WorkError& error) {
      if (wanted == Renderer::gpu) tell_of(error);
    }
    if (!inner_) inner_ = open_cpu_();
  }

  Renderer renderer() const override { return inner_->renderer(); }
  draw::Size size() const override { return inner_->size(); }
  void finish_frame() override { inner_->finish_frame(); }
  void wait_for_card() override { inner_->wait_for_card(); }
  draw::Canvas capture() override { return inner_->capture(); }
  void present() override { inner_->present(); }
  FrameCost cost() const override { return inner_->cost(); }
  std::string take_notice() override { return std::exchange(notice_, {}); }

  draw::Canvas& begin_frame(std::span<const DrawList* const> pictures) override {
    if (++good_frames_ == kFramesToForgive) contexts_ = 1;
    while (!inner_ || inner_->renderer() == Renderer::gpu) {
      try {
        if (!inner_) inner_ = open_gpu_display(make_window_);
        return inner_->begin_frame(pictures);
      } catch (const io::WorkError& error) {
        inner_.reset();
        good_frames_ = 0;
        if (++contexts_ <= kMostContexts) continue;
        tell_of(error);
        inner_ = open_cpu_();
      }
    }
    return inner_->begin_frame(pictures);
  }

 private:
  void tell_of(const io::WorkError& error) {
    notice_ = std::string("Drawing on the processor, since OpenGL ES 3.0 cannot be used: ") + error.what();
  }

  WindowMaker make_window_;
  CpuOpener open_cpu_;
  std::unique_ptr<Display> inner_;
  std::string notice_;
  int contexts_ = 1;
  std::int64_t good_frames_ = 0;
};

// OpenGL through EGL, with no desktop. The driver stays loaded to the end: Mesa is slow to load, and leaks what it
// holds when it is unloaded.
SDL_Window* make_hidden_window(SdlHandle<SDL_Window>& window, draw::Size size, std::uint32_t flags) {
  if (!SDL_GetCurrentVideoDriver()) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Unlike SDL_Init, this takes the driver's name and ignores the environment's. It also forgets what was asked
    // of OpenGL.
    if (SDL_VideoInit("offscreen") != 0) return nullptr;
    ask_for_gles();
    SDL_GL_LoadLibrary(nullptr);
  }
  window.reset();
  window.reset(SDL_CreateWindow("", 0, 0, size.width, size.height, SDL_WINDOW_HIDDEN | flags));
  return window.get();
}

}  // namespace

std::unique_ptr<Display> open_display(WindowMaker make_window, Renderer renderer) {
  const auto open_cpu = [make_window] { return open_cpu_display(made_by_sdl(make_window(0), "a window")); };
  if (renderer == Renderer::cpu || (renderer == Renderer::automatic && !may_have_graphics_card())) return open_cpu();
  return std::make_unique<GuardedDisplay>(std::move(make_window), open_cpu, renderer);
}

std::unique_ptr<Display> open_memory_display(draw::Size size, Renderer renderer) {
  if (renderer != Renderer::gpu) return open_cpu_display(size);
  const auto window = std::make_shared<SdlHandle<SDL_Window>>();
  return std::make_unique<GuardedDisplay>(
      [window, size](std::uint32_t flags) { return make_hidden_window(*window, size, flags); },
      [size] { return open_cpu_display(size); }, renderer);
}

}  // namespace ortholap::render
