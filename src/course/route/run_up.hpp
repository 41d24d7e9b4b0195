#pragma once

#include <span>
#include <vector>

#include "course/route/leg_search.hpp"

namespace ortholap::course {

// The straightest good road that leads on from a place on a way, long enough for a grid if the streets allow. It keeps
// off the pieces that are taken, and their junctions.
std::vector<Piece> road_on_from(const StreetNetwork& network, int way, double s_m, std::span<const Piece> taken);

}  // namespace ortholap::course
