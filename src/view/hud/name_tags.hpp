#pragma once

#include <span>

#include "view/camera/camera.hpp"
#include "view/hud/pen.hpp"

namespace ortholap::view {

// Names the cars one place ahead and one behind, so that they can be found in the tower without their colours.
void draw_name_tags(const HudFrame& frame, const Camera& camera, std::span<const sim::Standing> standings);

}  // namespace ortholap::view
