#pragma once

#include <memory>
#include <span>

#include "course/route/street_route.hpp"

namespace ortholap::course {

// The loop that a car's trail last closed, or else all of it as a stretch, without its spins and its backing up.
// Where the car kept to mapped streets it follows those, and elsewhere it is freehand. One that is too short has a
// `problem`.
StreetRoute driven_route(std::span<const geo::Wpos> trail, std::shared_ptr<const StreetNetwork> network);

}  // namespace ortholap::course
