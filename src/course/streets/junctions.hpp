#pragma once

#include <vector>

#include "course/streets/map_ways.hpp"

namespace ortholap::course {

// A place where a way meets others, or ends.
struct WayJunction {
  double index = 0.0;  // among the way's points, with the share of the segment as its fraction
  int junction = 0;
};

struct Junctions {
  std::vector<std::vector<WayJunction>> along;  // for each way, in order, with both of its ends
  int count = 0;
};

// Tiles give no ids, and drop the points of junctions on a straight, so ways are joined by where they lie:
//  - a way that a tile's side has cut joins its like in the next tile;
//  - an end joins any way of its own level that it touches, and the end of a way of any level;
//  - ways on the ground join where they cross, unless one is a motorway or their layers differ;
//  - a bridge or a tunnel never joins a road that it only crosses.
Junctions find_junctions(const MapWays& map);

}  // namespace ortholap::course
