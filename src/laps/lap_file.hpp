#pragma once

#include <filesystem>

#include "laps/trace.hpp"

namespace ortholap::laps {

// What --ghost names, known by its content: a replay's best lap, a record, or a telemetry CSV, which is placed on the
// plan's line by distance. The trace is in the venue's metres and bears the file's name.
// Throws io::InputError, also for a lap of another course.
Trace open_lap(const std::filesystem::path& file, const Venue& venue, const sim::Plan& plan);

}  // namespace ortholap::laps
