#pragma once

#include "sim/race/world.hpp"

// Where a car is on the road.
namespace ortholap::sim {

// How far a box of that size reaches from its centre in a direction.
double half_extent_m(geo::Vec2 forward, geo::Vec2 direction, double length_m, double width_m);

// Brings the car's places, progress, level and off_track up to date with its pose.
void follow_road(Car& car, const CarContext& context);

// A car that has left its own stretch of road may have reached another.
void find_other_road(Car& car, const CarContext& context);

// Sets the car's place from its progress and pose alone.
void settle_on_road(Car& car, const CarContext& context);

// False for a car on a bridge and one beneath it, and for two that each keep to their own stretch of the road.
bool share_level(const Car& a, const Car& b, const track::Track& track);

// Above the sea, of the road that the car is on or beside.
double ground_height_m(const Car& car, const track::Track& track);

// The ideal lap's time from progress 0, over any number of laps.
double ideal_time_s(const CarContext& context, double progress_m);

}  // namespace ortholap::sim
