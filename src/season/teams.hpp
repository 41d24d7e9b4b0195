#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/setup.hpp"

// The made-up teams and their drivers, from teams.json.
namespace ortholap::season {

inline constexpr int kTeamsFileVersion = 1;
inline constexpr std::size_t kSeatsPerTeam = 2;

struct Team {
  std::string name;
  std::vector<sim::Entrant> drivers;  // with their identity and character, and no car yet
};

struct Teams {
  std::vector<Team> all;  // enough to fill the grid, the quickest first
  std::size_t usual = 0;  // the one that a player joins, unless they choose

  const Team& named_or_usual(std::string_view name) const;
};

// Both throw io::InputError with the file, the field and the remedy.
Teams parse_teams(std::string bytes, const std::string& file_name);
const Teams& shipped_teams();  // read once

}  // namespace ortholap::season
