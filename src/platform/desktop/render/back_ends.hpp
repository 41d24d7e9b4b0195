#pragma once

#include <memory>
#include <string_view>

#include "render/display.hpp"

// The displays behind open_display and open_memory_display.
namespace ortholap::render {

std::unique_ptr<Display> open_cpu_display(SDL_Window* window);
std::unique_ptr<Display> open_cpu_display(draw::Size size);

// Its begin_frame throws io::WorkError once its context is lost; nothing else of it does.
class GpuDisplay : public Display {
 public:
  virtual std::string_view device() const = 0;
};

// Sets what SDL makes the next windows and contexts for.
void ask_for_gles();
// Throws io::WorkError with the cause.
std::unique_ptr<GpuDisplay> open_gpu_display(const WindowMaker& make_window);

// Whether a driver of that name draws on the processor, where our own back end is faster.
bool is_software_device(std::string_view name);

}  // namespace ortholap::render
