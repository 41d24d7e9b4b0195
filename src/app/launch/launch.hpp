#pragma once

namespace ortholap::app {

// The whole program: reads the arguments, plays in a window or headless, and returns the exit status.
int launch(int argc, const char* const* argv);

}  // namespace ortholap::app
