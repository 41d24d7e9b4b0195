#include "commands.hpp"

int main(int argc, char** argv) {
  using namespace ortholap;
  cli::Command program("ortholap-lap",
                       "Simulates, verifies, exports, lists, compares and links laps, and fits a car to them.");
  lap_tool::add_sim_command(program);
  lap_tool::add_verify_command(program);
  lap_tool::add_export_command(program);
  lap_tool::add_laps_command(program);
  lap_tool::add_compare_command(program);
  lap_tool::add_fit_command(program);
  lap_tool::add_link_command(program);
  return program.run(argc, argv);
}
