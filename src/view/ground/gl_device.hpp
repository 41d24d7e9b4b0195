#pragma once

#include <string_view>

struct SDL_Renderer;

namespace ortholap::view {

// The name of the OpenGL device behind a renderer; empty for any other kind.
std::string_view gl_device(SDL_Renderer* renderer);

// Whether the name of an OpenGL device is that of a driver which only imitates a graphics card.
bool is_software_device(std::string_view name);

}  // namespace ortholap::view
