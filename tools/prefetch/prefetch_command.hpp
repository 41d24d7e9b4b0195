#pragma once

#include "arguments.hpp"

namespace ortholap::prefetch {

int run_prefetch(const Arguments& arguments);

}  // namespace ortholap::prefetch
