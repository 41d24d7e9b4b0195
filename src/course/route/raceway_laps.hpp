#pragma once

#include <vector>

#include "course/route/street_route.hpp"

namespace ortholap::course {

// The laps of the mapped raceway within reach of the place, the likeliest first, each in its signposted direction.
// None where there is no raceway, or it makes no lap.
std::vector<OfferedLap> raceway_laps(const StreetNetwork& network, geo::Wpos place, double reach_m);

}  // namespace ortholap::course
