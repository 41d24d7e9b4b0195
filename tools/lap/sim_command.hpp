#pragma once

#include "cli/command.hpp"

namespace ortholap::lap_tool {

// `ortholap-lap sim`: the ideal lap and the autopilot's, beside the real pole.
void add_sim_command(cli::Command& program);

}  // namespace ortholap::lap_tool
