#pragma once

#include <cstdint>
#include <vector>

#include "geo/vec2.hpp"

namespace ortholap::course {

// Finds the segments of many lines that pass near a place. Its cells are hashed, so the lines may lie anywhere.
class SegmentGrid {
 public:
  struct Segment {
    geo::Vec2 from;
    geo::Vec2 to;
    int line = 0;
    int index = 0;  // within its line

    // How far along it the point's foot lies, from 0 to 1.
    double share_at(geo::Vec2 point) const;
    geo::Vec2 at(double share) const { return geo::mix(from, to, share); }
  };

  SegmentGrid() = default;
  explicit SegmentGrid(std::vector<Segment> segments);

  const std::vector<Segment>& segments() const { return segments_; }
  // Each that comes within reach of the line from `from` to `to`, and some further off, in the order given at first.
  std::vector<const Segment*> near(geo::Vec2 from, geo::Vec2 to, double reach_m) const;
  std::vector<const Segment*> near(geo::Vec2 point, double reach_m) const { return near(point, point, reach_m); }

 private:
  template <typename Visit>
  void each_bucket(geo::Vec2 from, geo::Vec2 to, double reach_m, const Visit& visit) const;

  std::vector<Segment> segments_;
  std::vector<std::uint32_t> starts_;  // of each bucket's items, and one past the last
  std::vector<std::uint32_t> items_;
};

void add_segments(const std::vector<geo::Vec2>& points, int line, std::vector<SegmentGrid::Segment>& segments);

}  // namespace ortholap::course
