#pragma once

#include <optional>
#include <string>

#include "sim/line/plan.hpp"

namespace ortholap::app {

// For a car that cannot take the course's tightest turn: where that is, and what to do. `plan` is that car's.
std::optional<std::string> turn_warning(const track::Track& track, const sim::CarSpec& car, const sim::Plan& plan);

}  // namespace ortholap::app
