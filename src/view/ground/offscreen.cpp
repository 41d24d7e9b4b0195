#include "view/ground/offscreen.hpp"

namespace ortholap::view {

namespace {

// The driver then stays loaded to the end: Mesa is slow to load, and leaks what it holds when it is unloaded.
void start_video() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // Unlike SDL_Init, this takes the driver's name and ignores the environment's.
  if (SDL_VideoInit("offscreen") == 0) SDL_GL_LoadLibrary(nullptr);
}

}  // namespace

Offscreen::Offscreen(draw::Size size) {
  if (!SDL_GetCurrentVideoDriver()) start_video();
  if (SDL_GetCurrentVideoDriver())
    window_.reset(SDL_CreateWindow("", 0, 0, size.width, size.height, SDL_WINDOW_HIDDEN));
  if (window_) renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_ACCELERATED));
  if (renderer_) return;
  surface_.reset(
      made_by_sdl(SDL_CreateRGBSurfaceWithFormat(0, size.width, size.height, 32, SDL_PIXELFORMAT_ARGB8888), "a frame"));
  renderer_.reset(made_by_sdl(SDL_CreateSoftwareRenderer(surface_.get()), "a renderer"));
}

}  // namespace ortholap::view
