#include "fuzz/targets/target.hpp"
#include "io/files.hpp"
#include "season/points.hpp"
#include "season/season_file.hpp"
#include "support/sandbox.hpp"

namespace ortholap::fuzz {
namespace {

Seeds season_fixture(const char* name) {
  return {io::read_file(test::source_dir() / "tests/fixtures" / name, io::kMebibyte)};
}

void run_season(const std::string& bytes) {
  season::Season played = season::parse_season(bytes, "season.json");
  const std::string text = season::season_text(played);
  require_accepted([&] {
    require(season::season_text(season::parse_season(text, "saved.json")) == text, "a saved season is the same");
  });
  while (const std::optional<season::Session> next = season::next_session(played)) {
    require(season::laps_of(played.rules, played.rounds[next->round], next->part) > 0, "a race has laps");
    season::Order order(played.field.size());
    int driver = 0;
    for (const sim::Entrant& entrant : season::grid_of(played, next->round))
      order.at(entrant.grid_slot) = {driver++, 1};
    season::record(played, order);
  }
  season::champion(played);
  require(!season::teams_table(played).empty(), "a season has teams");
}

void run_teams(const std::string& bytes) {
  const season::People people = season::default_people();
  const season::Field field = season::make_field(season::parse_teams(bytes, "teams.json"), people, sim::kMaxRivals, 1);
  require(field.size() == track::kGridSlots, "the teams fill the grid");
}

}  // namespace

std::vector<Target> season_targets() {
  return {{"season", run_season, [] { return season_fixture("season-v1.json"); }},
          {"teams", run_teams, [] { return season_fixture("teams-v1.json"); }}};
}

}  // namespace ortholap::fuzz
