#pragma once

#include <vector>

#include "track/track.hpp"

// What Track derives from its stations. Each reads a track whose stations are in place.
namespace ortholap::track {

std::vector<Corner> find_corners(const Track& track);
std::vector<Bridge> find_bridges(const Track& track);
std::vector<Pose> lay_out_grid(const Track& track);
// The gate with its place on the road, and long enough to reach past both edges.
Gate fit_gate(const Track& track, const Gate& gate);
// The stations with their final edges, and the side that their banking leans to. Needs the bridges.
std::vector<Station> edged_stations(const Track& track);
// How far out, up to `wanted_m`, the ground on one side (1 left, -1 right) is nearer this part of the lap than another.
double room_beside_m(const Track& track, const Station& from, double sign, double wanted_m);
// The stations with their kerbs, gravel, walls and levels. Needs the corners and the bridges.
std::vector<Station> furnished_stations(const Track& track);

}  // namespace ortholap::track
