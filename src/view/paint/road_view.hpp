#pragma once

#include <functional>
#include <vector>

#include "track/track.hpp"
#include "view/paint/tile_canvas.hpp"

namespace ortholap::view {

// Stations from `first` to `last`, both included. On a circuit the numbers may run past either end.
struct StationRange {
  int first = 0;
  int last = 0;
};

// Metres to the left of the centreline at that station.
using Offset = std::function<double(int station)>;

// The track as it lies on one canvas.
class RoadView {
 public:
  RoadView(const track::Track& track, const geo::Affine& to_tile, const TileCanvas& canvas);

  // The same view of another of the track's roads: its pit lane.
  RoadView of(const track::Road& road) const {
    RoadView other = *this;
    other.road_ = &road;
    return other;
  }

  const track::Track& track() const { return track_; }
  geo::Vec2 at(geo::Vec2 local) const { return origin_ + step(local); }
  geo::Vec2 step(geo::Vec2 metres) const { return east_ * metres.x + north_ * metres.y; }

  // The parts of the road that come within `beyond_edge_m` of showing.
  std::vector<StationRange> stretches(double beyond_edge_m) const;
  // Those parts of `among` whose stations all pass the test.
  std::vector<StationRange> where(const std::vector<StationRange>& among,
                                  const std::function<bool(int station)>& test) const;

  void trace_line(const std::vector<StationRange>& along, const Offset& offset, geo::Vec2 moved_by = {}) const;
  void trace_band(const std::vector<StationRange>& along, const Offset& left, const Offset& right,
                  geo::Vec2 moved_by = {}) const;

 private:
  std::vector<geo::Vec2> points(StationRange stretch, const Offset& offset) const;

  const track::Track& track_;
  const track::Road* road_ = &track_;  // whose stations are meant
  const TileCanvas& canvas_;
  geo::Vec2 origin_;
  geo::Vec2 east_;
  geo::Vec2 north_;
};

}  // namespace ortholap::view
