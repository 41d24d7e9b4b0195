#include "season/teams.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "io/colour.hpp"
#include "io/files.hpp"
#include "io/folders.hpp"
#include "io/text.hpp"
#include "laps/replay/stored_setup.hpp"
#include "season/choices.hpp"

namespace ortholap::season {
namespace {

constexpr std::size_t kTeamCount = track::kGridSlots / kSeatsPerTeam;

Team read_team(const io::JsonField& field) {
  Team team{.name = io::printable(field["name"].text(kMaxNameBytes))};
  for (const io::JsonField& driver : field["drivers"].items(kSeatsPerTeam)) {
    const sim::Paintwork paintwork{io::read_rgb(field["body"]), io::read_rgb(field["trim"]),
                                   io::read_rgb(driver["helmet"])};
    team.drivers.push_back(
        {.driver = sim::Driver::ai,
         .name = io::printable(driver["name"].text(kMaxNameBytes)),
         .character = laps::read_character(driver),
         .identity = {io::printable(driver["tag"].text(3)), team.name,
                      static_cast<int>(driver["number"].integer(1, sim::kMaxCarNumber)), paintwork}});
  }
  if (team.drivers.size() != kSeatsPerTeam) field["drivers"].fail("is too short; a team has two drivers");
  return team;
}

}  // namespace

const Team& Teams::named_or_usual(std::string_view name) const {
  const auto found = std::find_if(all.begin(), all.end(), [&](const Team& team) { return team.name == name; });
  return found != all.end() ? *found : all[usual];
}

Teams parse_teams(std::string bytes, const std::string& file_name) {
  const io::Json json = io::parse_json(io::decode_text(std::move(bytes)), file_name);
  const io::JsonField root(json, file_name);
  root.version(kTeamsFileVersion);
  const std::string usual = root["players_team"].text();
  Teams teams{.usual = kTeamCount};
  for (const io::JsonField& field : root["teams"].items(kTeamCount)) {
    Team team = read_team(field);
    if (std::any_of(teams.all.begin(), teams.all.end(), [&](const Team& other) { return other.name == team.name; }))
      field["name"].fail("is that of an earlier team; give each its own");
    if (team.name == usual) teams.usual = teams.all.size();
    teams.all.push_back(std::move(team));
  }
  if (teams.all.size() != kTeamCount) root["teams"].fail(fmt::format("is too short; the grid needs {}", kTeamCount));
  if (teams.usual == kTeamCount) root["players_team"].fail("names no team; use one of the list");
  return teams;
}

const Teams& shipped_teams() {
  static const Teams kTeams = [] {
    const std::filesystem::path file = io::shipped_file("teams.json");
    return parse_teams(io::read_file(file, io::kMebibyte), file.string());
  }();
  return kTeams;
}

}  // namespace ortholap::season
