#pragma once

#include <vector>

#include "course/import/network.hpp"
#include "course/import/route.hpp"

namespace ortholap::course {

// The laps that can be driven over unordered ways, the longest of each network first, or else the longest way through.
// Throws std::invalid_argument when there are too many junctions to search.
std::vector<Route> stitch_ways(const std::vector<Way>& ways, const ImportOptions& options);

}  // namespace ortholap::course
