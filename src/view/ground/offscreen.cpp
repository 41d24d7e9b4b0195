#include "view/ground/offscreen.hpp"

namespace ortholap::view {

Offscreen::Offscreen(draw::Size size) {
  // Unlike SDL_Init, this takes the driver's name and ignores the environment's.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  video_started_ = !SDL_GetCurrentVideoDriver() && SDL_VideoInit("offscreen") == 0;
  if (SDL_GetCurrentVideoDriver())
    window_.reset(SDL_CreateWindow("", 0, 0, size.width, size.height, SDL_WINDOW_HIDDEN));
  if (window_) renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_ACCELERATED));
  if (renderer_) return;
  surface_.reset(
      made_by_sdl(SDL_CreateRGBSurfaceWithFormat(0, size.width, size.height, 32, SDL_PIXELFORMAT_ARGB8888), "a frame"));
  renderer_.reset(made_by_sdl(SDL_CreateSoftwareRenderer(surface_.get()), "a renderer"));
}

Offscreen::~Offscreen() {
  renderer_.reset();
  window_.reset();
  if (video_started_) SDL_VideoQuit();
}

}  // namespace ortholap::view
