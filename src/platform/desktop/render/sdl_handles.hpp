#pragma once

#include <SDL.h>

#include <memory>
#include <string>

#include "io/error.hpp"

namespace ortholap::render {

struct SdlRelease {
  void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
};

template <typename T>
using SdlHandle = std::unique_ptr<T, SdlRelease>;

// Passes on what SDL has made, or throws with its reason.
template <typename T>
T* made_by_sdl(T* made, const std::string& what) {
  if (!made)
    throw io::WorkError("cannot make " + what + ": " + SDL_GetError() + "; try another --renderer or a smaller --size");
  return made;
}

}  // namespace ortholap::render
