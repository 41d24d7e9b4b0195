#pragma once

#include "draw/shapes.hpp"
#include "view/ground/sdl_handles.hpp"

namespace ortholap::view {

// An SDL renderer that needs no display: OpenGL through EGL if there is any, and SDL's own software if not.
class Offscreen {
 public:
  explicit Offscreen(draw::Size size);

  SDL_Renderer* renderer() const { return renderer_.get(); }

 private:
  SdlHandle<SDL_Window> window_;
  SdlHandle<SDL_Surface> surface_;
  SdlHandle<SDL_Renderer> renderer_;
};

}  // namespace ortholap::view
