#pragma once

#include <string>

#include "io/error.hpp"
#include "season/season.hpp"

// The stored form of a season; docs/season.md describes it.
namespace ortholap::season {

inline constexpr int kSeasonFileVersion = 1;

class NewerSeason : public io::InputError {
 public:
  using io::InputError::InputError;
};

// Throws io::InputError with the file, the field and the cause, or NewerSeason for a later version's file.
Season parse_season(std::string bytes, const std::string& file_name);
std::string season_text(const Season& season);

}  // namespace ortholap::season
