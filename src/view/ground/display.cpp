#include "view/ground/display.hpp"

#include <filesystem>
#include <system_error>

#include "view/ground/back_ends.hpp"

namespace ortholap::view {
namespace {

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

}  // namespace

std::unique_ptr<Display> open_display(SDL_Window* window, Renderer renderer) {
  if (renderer == Renderer::gpu) return open_gpu_display(window, false);
  if (renderer == Renderer::automatic && may_have_graphics_card()) {
    if (std::unique_ptr<Display> display = open_gpu_display(window, true)) return display;
  }
  return open_cpu_display(window);
}

std::unique_ptr<Display> open_memory_display(draw::Size size, Renderer renderer) {
  return renderer == Renderer::gpu ? open_gpu_display(size) : open_cpu_display(size);
}

}  // namespace ortholap::view
