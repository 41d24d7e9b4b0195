#pragma once

#include "arguments.hpp"

namespace ortholap::prefetch {

int list_sources(const Arguments& arguments);

// Asks for one tile, past the cache: at the chosen course or place, or else at the source's own sample.
int try_source(const Arguments& arguments);

}  // namespace ortholap::prefetch
