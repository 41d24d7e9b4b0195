#pragma once

#include <functional>

#include "land/scenery.hpp"
#include "view/paint/stencil.hpp"

// The coats that turn a tile's scenery into something like an aerial photo, in the order in which they go on.
namespace ortholap::view {

class HillShade;

// What the coats of one tile share.
struct SceneryJob {
  TileCanvas& canvas;
  const land::Scenery& scenery;
  Stencil stencil{canvas};
  Palette palette{canvas};
  TexelMask town;  // where streets have pavements; paint_soil() sets it

  double texel_m() const { return canvas.texel_m(); }
  // From 1 down to 0 over the last zoom at which a detail shows, so that it does not pop in.
  double fading_at(double coarsest_texel_m) const {
    return geo::ramp(texel_m(), coarsest_texel_m, coarsest_texel_m / 2.5);
  }
};

// Grass or sand, which gives way to paving as the place grows into a town.
void paint_soil(SceneryJob& job);
void paint_fields(SceneryJob& job);
void paint_areas(SceneryJob& job);
void paint_water(SceneryJob& job);
void paint_ways(SceneryJob& job);
// Mown grass along a circuit, or the paving behind a street circuit's walls. It covers what the map has there.
void paint_verges(SceneryJob& job, const track::Track& track, const HillShade& shade);
// Pit lanes and other layouts, duller than the lap.
void paint_raceways(SceneryJob& job);
void paint_boats(SceneryJob& job);
void paint_parked_cars(SceneryJob& job);
void paint_stands(SceneryJob& job);
// Each call of the result paints a part, and says whether more are left: a city's tile holds tens of thousands.
std::function<bool()> paint_buildings_in_parts(SceneryJob& job);

}  // namespace ortholap::view
