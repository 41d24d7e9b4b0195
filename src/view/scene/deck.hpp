#pragma once

#include <vector>

#include "track/track.hpp"
#include "view/scene/brush.hpp"

// A bridge's road is painted on the ground. What passes beneath is left out where the deck lies, so the deck keeps its
// photo or its texture.
namespace ortholap::view {

// For a point of something that is `s_m` along the road.
bool is_under_deck(const track::Track& track, double s_m, geo::Vec2 point);

// The deck on the screen, if something that is `s_m` along the road is about to pass beneath it.
std::vector<Quad> deck_covers(const Camera& camera, const track::Track& track, double s_m);

void draw_parapets(draw::Canvas& canvas, const Camera& camera, const track::Track& track);

}  // namespace ortholap::view
