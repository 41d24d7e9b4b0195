#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "geo/wpos.hpp"

// Values as people type them. Each throws io::InputError, saying what would be right.
namespace ortholap::cli {

double parse_number(std::string_view text, double min, double max);
std::int64_t parse_integer(std::string_view text, std::int64_t min, std::int64_t max);

struct Sides {
  int width = 0;
  int height = 0;
};
Sides parse_size(std::string_view text, Sides min, Sides max);  // "1280x720"

// The index of the word among the choices, in any letter case.
std::size_t parse_choice(std::string_view text, std::span<const std::string_view> choices);

// "34.8431,136.5406", "34.8431 N 136.5406 E", degrees with minutes and seconds, or a map's link that holds a place.
geo::Wpos parse_place(std::string_view text);

}  // namespace ortholap::cli
