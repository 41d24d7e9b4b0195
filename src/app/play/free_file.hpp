#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <string_view>
#include <system_error>

namespace ortholap::app {

// The first of STEM.ENDING, STEM_2.ENDING and so on that the folder does not hold.
inline std::filesystem::path free_file(const std::filesystem::path& folder, std::string_view stem,
                                       std::string_view extension) {
  std::filesystem::path file = folder / fmt::format("{}{}", stem, extension);
  std::error_code ignored;
  for (int copy = 2; std::filesystem::exists(file, ignored); ++copy)
    file = folder / fmt::format("{}_{}{}", stem, copy, extension);
  return file;
}

}  // namespace ortholap::app
