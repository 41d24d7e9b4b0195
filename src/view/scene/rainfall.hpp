#pragma once

#include "view/scene/moment.hpp"
#include "view/scene/scene_frame.hpp"

namespace ortholap::view {

// Streaks of falling rain before the camera. They follow from the world's clock alone, so a pause holds them still.
void add_rainfall(SceneFrame& frame, const Moment& moment);

}  // namespace ortholap::view
