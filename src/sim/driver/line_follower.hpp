#pragma once

#include "sim/line/plan.hpp"

namespace ortholap::sim {

// How a driver departs from the ideal lap at this moment.
struct Intent {
  double pace = 1.0;            // share of the plan's speed
  double shift_m = 0.0;         // beside the racing line, positive to the left; the caller changes it gradually
  double corner_share = 1.0;    // of that pace, where the grip sets it
  double straight_share = 1.0;  // and where the engine does: more in a slipstream
};

// How far a car still is from where a stage's road begins. Progress along the road does not count that ground.
double behind_start_m(const track::Track& track, geo::Vec2 position, const track::Place& place);

// The command that keeps a car on the line, or brings it back, at the plan's speed. It has no memory.
Command follow_line(const DriveContext& context, const Body& body, const track::Place& place,
                    const Intent& intent = {});

}  // namespace ortholap::sim
