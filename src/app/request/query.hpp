#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "app/request/options.hpp"

namespace ortholap::app {

inline constexpr std::size_t kMaxQueryBytes = 8192;

// "course=doken", "?course=doken" or a URL, as against a course's name or file.
bool is_query(const std::string& argument);

// Fills in the options that are still absent, and returns a warning for each key that it ignores.
// Throws io::InputError for a bad value.
std::vector<std::string> apply_query(std::string_view query, Options& options);

}  // namespace ortholap::app
