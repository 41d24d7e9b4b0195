#pragma once

#include <cstdint>
#include <string>

#include "io/json.hpp"

// Files hold a colour as "#c9b48a", and the code as 0xc9b48a.
namespace ortholap::io {

std::uint32_t read_rgb(const JsonField& field);  // throws InputError
std::string rgb_text(std::uint32_t rgb);

}  // namespace ortholap::io
