#include "view/ground/gl_device.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>

namespace ortholap::view {

std::string_view gl_device(SDL_Renderer* renderer) {
  constexpr unsigned kGlRenderer = 0x1F01;
  SDL_RendererInfo info{};
  if (SDL_GetRendererInfo(renderer, &info) != 0 || !std::string_view(info.name).starts_with("opengl")) return {};
  const auto get_string = reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
  const char* name = get_string ? get_string(kGlRenderer) : nullptr;
  return name ? name : "";
}

bool is_software_device(std::string_view name) {
  constexpr std::array<std::string_view, 6> kSigns{"llvmpipe",    "softpipe", "swrast",
                                                   "SwiftShader", "Software", "GDI Generic"};
  return std::any_of(kSigns.begin(), kSigns.end(),
                     [name](std::string_view sign) { return name.find(sign) != std::string_view::npos; });
}

}  // namespace ortholap::view
