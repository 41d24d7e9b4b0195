#pragma once

#include "cli/command.hpp"

namespace ortholap::lap_tool {

void add_sim_command(cli::Command& program);
void add_verify_command(cli::Command& program);
void add_export_command(cli::Command& program);
void add_compare_command(cli::Command& program);

}  // namespace ortholap::lap_tool
