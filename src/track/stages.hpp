#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "track/track.hpp"

// The pure stages by which a Track is derived, in their order. Each throws std::invalid_argument, naming the course
// file's field, for what cannot be driven. `start_m` is how far along the def's road the finish line lies.
namespace ortholap::track {

TrackDef checked_and_rounded(TrackDef def);
std::uint64_t hash_of(const TrackDef& def);
std::uint64_t layout_hash_of(const TrackDef& def);

// The gate with its place on the road, and long enough to reach past both edges.
Gate fit_gate(const Road& road, const Gate& gate);
Road with_heights(const Road& road, std::span<const HeightKnot> knots, double start_m, double altitude_m);
std::vector<Bridge> find_bridges(const Road& road, std::span<const Vec2> tops);
// With its final edges, and the side that its banking leans to.
Road with_edges(const Road& road, std::span<const Bridge> bridges, const Pose& grid);
std::vector<Corner> find_bends(const Road& road);
// With kerbs, gravel, a street's walls, and levels.
Road with_trackside(const Road& road, std::span<const Corner> bends, std::span<const Bridge> bridges, bool walled);
Road with_barriers(const Road& road, std::span<const Bridge> bridges);

// None when the def states no line and there is no room for one.
std::optional<PitLane> lay_pit_lane(const Road& lap, const PitLaneDef& def);
// With the pit wall, and openings at the entry and the exit.
Road with_room_for(const Road& lap, const PitLane& pit);
Gate across_pit_lane(const Road& lap, const PitLane& pit, Gate gate);

Section placed_section(const Road& road, const Section& stated, double start_m, const std::string& field);
std::vector<Section> drs_zones_by_rule(const Road& road);
Road with_zones(const Road& road, std::span<const Section> drs_zones, std::span<const Section> tunnels);
// The stated corners, or else the bends, with any names that are stated.
std::vector<Corner> told_corners(const Road& road, std::span<const Corner> bends, std::span<const CornerDef> stated,
                                 double start_m);
std::vector<Pose> lay_out_grid(const Road& road, const Pose& pole_pose);

// What the stages share.

// Raises each value to within `step` of its neighbours'.
void spread_peaks(const Road& road, std::vector<double>& values, double step);

Whereabouts follow_with_pit_lane(const Road& lap, const PitLane& pit, Vec2 point, const Whereabouts& before);
// Where no barrier parts two legs of a bend, a point off the road belongs to the nearer, whose barrier then holds it.
Place across_open_run_off(const Road& road, Vec2 point, const Place& place);
bool is_at_bridge(const Road& road, std::span<const Bridge> bridges, double s_m);
// How far out, up to `wanted_m`, the ground on one side (1 left, -1 right) is nearer this part of the lap than another.
double room_beside_m(const Road& road, std::span<const Bridge> bridges, const Station& from, double sign,
                     double wanted_m);
// For each station, the mean over that many either way.
std::vector<double> mean_curvatures(const Road& road, int reach_stations);

inline void require(bool holds, const char* cause_and_remedy) {
  if (!holds) throw std::invalid_argument(cause_and_remedy);
}

inline std::string item_name(const std::string& field, std::size_t index) {
  return field + "[" + std::to_string(index) + "]";
}

inline std::string metres_text(double metres) { return std::to_string(std::llround(metres)) + " m"; }

inline void require_on_road(const Road& road, double s_m, const std::string& field) {
  constexpr double kRoundingM = 1.0;
  if (s_m >= 0.0 && s_m <= road.length_m() + kRoundingM) return;
  throw std::invalid_argument(field + ": it lies beyond the road; use a distance from 0 to " +
                              metres_text(road.length_m()));
}

}  // namespace ortholap::track
