#pragma once

#include <cstdint>

#include "render/draw_list.hpp"
#include "view/camera/camera.hpp"

namespace ortholap::view {

// Where there is a map, only what it holds stands on the horizon.
enum class Skyline : std::uint8_t { hills, towers, none };

inline constexpr int kCloudSteps = 4;

struct Sky {
  Skyline skyline = Skyline::hills;
  bool night = false;
  int cloud_steps = 0;  // at kCloudSteps it is all grey
};

// The sky at the horizon, into which the ground fades.
std::uint32_t haze_rgb(Sky sky);

// As that camera sees it. Each of its tiles is painted when it is first needed.
render::Backdrop sky_backdrop(const Camera& camera, Sky sky);

}  // namespace ortholap::view
