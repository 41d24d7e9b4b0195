#pragma once

namespace ortholap::app {

// Ctrl+C and SIGTERM then end the run in good order, with its files written. A second Ctrl+C kills the program.
void catch_stop_signals();
bool stop_requested();

}  // namespace ortholap::app
