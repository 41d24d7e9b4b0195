#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ortholap::course {

// What is left of a name without letter case, spaces, - and _.
std::string name_key(std::string_view name);

// "Laguna Seca (2024)" gives "laguna_seca_2024". Letters of other scripts stay.
std::string id_from_name(std::string_view name);

// How many letters must be added, dropped, changed or swapped to turn one into the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

}  // namespace ortholap::course
