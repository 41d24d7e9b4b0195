#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "app/request/options.hpp"
#include "app/request/request.hpp"

namespace ortholap::app {

inline constexpr std::size_t kMaxQueryBytes = 8192;

// "course=doken", "?course=doken" or a URL, as against a course's name or file.
bool is_query(const std::string& argument);

// Fills in the options that are still absent, and returns a warning for each key that it ignores.
// Throws io::InputError for a bad value.
std::vector<std::string> apply_query(std::string_view query, Options& options);

// The query that starts such a drive again, as far as a query can: "course=spa&rivals=8&laps=3".
std::string query_of(const Request& request);

}  // namespace ortholap::app
