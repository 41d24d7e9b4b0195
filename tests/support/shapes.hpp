#pragma once

#include "track/track.hpp"

// Tracks with known geometry. Each starts at its finish line, and is split in thirds.
namespace ortholap::test {

track::TrackDef circle_track(double radius_m, double width_m = 12.0);  // anticlockwise, round (0, radius_m)

// Anticlockwise. The finish is at (0, 0), in the middle of a straight that runs east.
track::TrackDef oval_track(double straight_m = 600.0, double radius_m = 80.0, double width_m = 12.0);

// An oval of 1,777 m with a pit lane.
track::TrackDef pit_oval_track();

// Crosses itself at (0, 0), and reaches `reach_m` to the east and west.
track::TrackDef figure_of_eight_track(double reach_m = 400.0, double width_m = 12.0);

}  // namespace ortholap::test
