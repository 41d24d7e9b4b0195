#pragma once

#include <memory>

#include "view/ground/display.hpp"

// The displays behind open_display and open_memory_display.
namespace ortholap::view {

std::unique_ptr<Display> open_cpu_display(SDL_Window* window);
std::unique_ptr<Display> open_cpu_display(draw::Size size);

// With `hardware_only`, null unless a real graphics card would do the drawing.
std::unique_ptr<Display> open_gpu_display(SDL_Window* window, bool hardware_only);
std::unique_ptr<Display> open_gpu_display(draw::Size size);

}  // namespace ortholap::view
