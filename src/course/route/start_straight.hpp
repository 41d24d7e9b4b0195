#pragma once

#include "course/course.hpp"
#include "course/route/street_details.hpp"

// Streets were not laid out for a grid and pits, so the best place for them must be looked for.
namespace ortholap::course {

// On the lap's best straight: long, wide and in the open.
Vec2 best_finish(const Polyline& lap, const RouteIndex& route);

// Where the straight is too short for the usual pit lane, states one along a gentle curve. False if there is no room.
bool find_room_for_pits(Course& course);

}  // namespace ortholap::course
