#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "geo/vec2.hpp"

namespace ortholap::track {

using geo::Pose;
using geo::Vec2;

inline constexpr double kKerbWidthM = 1.2;  // a kerb lies outside the edge
inline constexpr double kVergeWidthM = 3.0;

// A part of a road, along its centreline. One that crosses the finish line ends beyond the lap's length.
struct Section {
  double from_m = 0.0;
  double to_m = 0.0;

  double length_m() const { return to_m - from_m; }
  friend bool operator==(const Section&, const Section&) = default;
};

// One side of the road at a station. Distances are from the centreline, and positive.
struct Side {
  double edge_m = 6.0;
  bool kerb = false;
  double gravel_m = 0.0;  // a gravel trap reaches this far out; 0: none. It starts kVergeWidthM outside the edge
  double wall_m = 0.0;    // a street's wall, a barrier beyond the run-off, or the pit wall; 0: none
  double apron_m = 0.0;   // where the pit lane leaves or joins, its asphalt reaches this far out; 0 elsewhere
};

// The road at one point. Stations are evenly spaced, about 2 m apart.
struct Station {
  Vec2 position;
  Vec2 forward;
  double s_m = 0.0;              // along the centreline; on a circuit 0 is the finish line
  double curvature_per_m = 0.0;  // positive to the left
  double banking_rad = 0.0;      // positive when the road leans into a left bend
  Side left;
  Side right;
  int level = 0;                          // 1 on a bridge's deck; -1 where the pit lane passes under the lap
  double height_m = 0.0;                  // above the sea; the altitude, on a course without heights
  double slope = 0.0;                     // metres of rise for each metre on the map
  double vertical_curvature_per_m = 0.0;  // positive in a dip, and negative over a crest
  bool drs = false;
  bool tunnel = false;

  const Side& side(double offset_m) const { return offset_m >= 0.0 ? left : right; }
  Side& side(double offset_m) { return offset_m >= 0.0 ? left : right; }
  Vec2 beside(double offset_m) const { return position + geo::left_of(forward) * offset_m; }
};

// Where a point lies relative to a road.
struct Place {
  int station = 0;  // the nearest
  double s_m = 0.0;
  double offset_m = 0.0;  // positive to the left of the centreline
};

// A row of stations, and the way from distances to places on the ground and back. A lap is one, and so is a pit lane.
class Road {
 public:
  Road() = default;
  Road(std::vector<Station> stations, double length_m, bool closed);

  // The same road, with stations that have gained something.
  Road with(std::vector<Station> stations) const { return {std::move(stations), length_m_, closed_}; }

  bool closed() const { return closed_; }
  double length_m() const { return length_m_; }
  double spacing_m() const { return spacing_m_; }
  const std::vector<Station>& stations() const { return stations_; }

  // All below need stations. Indices and distances wrap round a circuit, and stop at the ends of an open road.
  int wrap_index(int index) const {
    const int count = static_cast<int>(stations_.size());
    if (index >= 0 && index < count) return index;
    return closed() ? (index % count + count) % count : std::clamp(index, 0, count - 1);
  }
  double wrap_s(double s_m) const;
  const Station& station(int index) const { return stations_[wrap_index(index)]; }
  int index_at(double s_m) const;  // of the nearest station
  const Station& station_at(double s_m) const { return stations_[index_at(s_m)]; }
  Pose pose_at(double s_m, double offset_m = 0.0) const;
  double height_at(double s_m) const;
  // How far ahead `to_s_m` lies, by the shorter way round: negative when it is behind.
  double ahead_m(double from_s_m, double to_s_m) const {
    const double gap_m = to_s_m - from_s_m;
    if (!closed() || std::abs(gap_m) < length_m_ / 2.0) return gap_m;
    return wrap_s(gap_m + length_m_ / 2.0) - length_m_ / 2.0;
  }
  bool within(const Section& section, double s_m) const;

  // Follows the road from the station where the point last was, so it keeps to its own level at a crossing.
  Place locate(Vec2 point, int near_station) const;
  // Searches the whole road. With a direction, roads that run that way are preferred.
  Place locate_anywhere(Vec2 point, std::optional<Vec2> direction = std::nullopt) const;

 private:
  std::vector<Station> stations_;
  double length_m_ = 0.0;
  double spacing_m_ = 0.0;
  bool closed_ = true;
};

}  // namespace ortholap::track
