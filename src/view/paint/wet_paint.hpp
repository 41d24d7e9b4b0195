#pragma once

#include "view/paint/road_view.hpp"

// Rain is painted into the tiles, so it costs a frame nothing. They are painted again at each step of the wetness.
namespace ortholap::view {

inline constexpr int kWetSteps = 8;

// `wetness` runs from 0 to 1. The road darkens, and water on it mirrors the sky.
void paint_wet_road(TileCanvas& canvas, const RoadView& lap, double wetness);
// All the ground, under clouds.
void dull_for_rain(Texture& texture, double wetness);

}  // namespace ortholap::view
