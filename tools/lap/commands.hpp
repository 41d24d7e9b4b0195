#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace ortholap::lap_tool {

void add_sim_command(cli::Command& program);
void add_verify_command(cli::Command& program);
void add_export_command(cli::Command& program);
void add_laps_command(cli::Command& program);
void add_compare_command(cli::Command& program);
void add_fit_command(cli::Command& program);
void add_link_command(cli::Command& program);

// On standard error, so that --json stays alone on standard output.
inline void print_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) std::fprintf(stderr, "%s\n", note.c_str());
}

}  // namespace ortholap::lap_tool
