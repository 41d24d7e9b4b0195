#pragma once

#include <string>
#include <vector>

#include "course/streets/street_kind.hpp"
#include "geo/local_frame.hpp"
#include "land/map/loaded_map.hpp"

namespace ortholap::course {

// The part of a line that lies in its own tile's square.
struct MapWay {
  std::vector<geo::Vec2> points;
  StreetKind kind;
  int layer = 0;
  int tile = 0;
  bool cut_at_start = false;  // by the tile's side, so that it goes on in the next
  bool cut_at_end = false;
};

struct NamedLine {
  std::vector<geo::Vec2> points;
  std::string name;
};

struct MapWays {
  std::vector<MapWay> ways;  // all that a car could follow
  std::vector<NamedLine> names;
  double unit_m = 0.0;  // the step to which the tiles round their points
};

// From the map's tiles of the deepest zoom that it holds, and of those only the ones within a course's reach of the
// frame's origin.
MapWays map_ways(const land::LoadedMap& map, const geo::LocalFrame& frame, bool raceways);

}  // namespace ortholap::course
