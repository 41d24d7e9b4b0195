#pragma once

#include <cstdio>
#include <string>

namespace ortholap::io {

// A line on standard error about something that does not stop the program.
inline void warn(const std::string& message) { std::fprintf(stderr, "warning: %s\n", message.c_str()); }

}  // namespace ortholap::io
