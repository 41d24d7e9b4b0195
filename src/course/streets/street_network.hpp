#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "course/shape/polyline.hpp"
#include "course/streets/segment_grid.hpp"
#include "course/streets/street_kind.hpp"
#include "geo/local_frame.hpp"
#include "land/map/loaded_map.hpp"

namespace ortholap::course {

// The road from one junction to the next.
struct Street {
  Polyline path;
  int from = 0;  // junctions
  int to = 0;
  Vec2 first_heading;
  Vec2 last_heading;
  StreetKind kind;
  std::string name;        // may be empty
  bool pit_lane = false;   // by its name
  int island = 0;          // streets of one island are joined, however far round
  double loops_m = 0.0;    // all the road that a lap through it could use; 0 in a dead end
  std::vector<int> twins;  // those that run right beside it, such as its pavements
};

// A place on a street.
struct Spot {
  int street = 0;
  double s_m = 0.0;
  double distance_m = 0.0;  // from the place that was asked for
};

struct NetworkOptions {
  bool raceways = true;
};

// The streets of some vector tiles, joined where they meet. It never changes, so any thread may read it. Making one
// takes some tens of milliseconds for each tile of a city.
class StreetNetwork {
 public:
  // Takes the map's tiles of the deepest zoom that it holds. With none, there are no streets. `near` is the origin of
  // its frame.
  StreetNetwork(const land::LoadedMap& map, geo::Wpos near, NetworkOptions options = {});

  const geo::LocalFrame& frame() const { return frame_; }
  const std::vector<Street>& streets() const { return streets_; }
  int junction_count() const { return static_cast<int>(exits_.size()); }

  // A way along a street is twice its index, and 1 more against its drawing. These leave the junction.
  std::span<const int> exits(int junction) const { return exits_[junction]; }

  // The nearest spot of each street within reach, the nearest first.
  std::vector<Spot> spots_near(Vec2 point, double reach_m) const;
  geo::Wpos place_of(const Spot& spot) const { return frame_.to_wpos(streets_[spot.street].path.at(spot.s_m)); }

 private:
  geo::LocalFrame frame_;
  std::vector<Street> streets_;
  std::vector<std::vector<int>> exits_;
  SegmentGrid grid_;
};

}  // namespace ortholap::course
