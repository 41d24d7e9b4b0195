#pragma once

#include <cstdint>
#include <unordered_map>

#include "view/ground/plane.hpp"
#include "view/ground/sdl_handles.hpp"

namespace ortholap::view {

// The gpu back end: the ground as textured triangles, through an SDL renderer that must outlive it.
class GpuGround {
 public:
  explicit GpuGround(SDL_Renderer* renderer) : renderer_(renderer) {}

  void draw(const GroundPlane& plane);

 private:
  struct Upload {
    SdlHandle<SDL_Texture> texture;
    std::uint64_t used = 0;
  };

  SDL_Texture* uploaded(const Texture& texture);
  void draw_band(const GroundPlane& plane, const Band& band);
  void draw_haze(const GroundPlane& plane);

  SDL_Renderer* renderer_;
  std::unordered_map<std::uint64_t, Upload> uploads_;  // by serial
  std::uint64_t frame_ = 0;
};

}  // namespace ortholap::view
