#include "app/season/season_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <vector>

#include "app/pages/driver_lines.hpp"
#include "app/play/wording.hpp"
#include "io/text.hpp"
#include "season/points.hpp"

namespace ortholap::app {
namespace {

using draw::Align;

std::string unless_zero(int number, const char* sign = "") { return number == 0 ? "" : sign + std::to_string(number); }

std::string players_places(const season::Season& season, const season::Order& order) {
  std::string places;
  for (int player = 0; player < season.players(); ++player) {
    const auto own =
        std::find_if(order.begin(), order.end(), [&](const season::Placing& each) { return each.driver == player; });
    places += (player > 0 ? ", " : "") + (own->time_ms ? ordinal(static_cast<int>(own - order.begin()) + 1) : "Out");
  }
  return places;
}

}  // namespace

std::string time_or_gap(const season::Order& order, int place) {
  const std::optional<std::int64_t> own_ms = order[place].time_ms;
  if (!own_ms) return "";
  const std::int64_t ahead_ms = place == 0 ? 0 : order.front().time_ms.value_or(0);
  return (place == 0 ? "" : "+") + io::format_lap_time(static_cast<double>(*own_ms - ahead_ms) / 1000.0);
}

void draw_drivers_table(MenuCanvas& menu, draw::Rect area, const season::Season& season) {
  DriverTable table(menu, area, season.field.size(), {{0.32, Align::left}, {0.26, Align::left}, {0.1}, {0.1}, {0.13}},
                    {"Driver", "Team", "Wins", "Last", "Points"});
  int position = 0;
  for (const season::Score& score : season::drivers_table(season)) {
    const sim::Entrant& entrant = season.field[score.driver];
    table.add_driver(++position, entrant, view::livery(entrant, score.driver),
                     {entrant.name, entrant.identity.team, unless_zero(score.wins()),
                      unless_zero(score.last_round_points, "+"), std::to_string(score.points)});
  }
}

void draw_teams_table(MenuCanvas& menu, draw::Rect area, const season::Season& season) {
  const std::vector<season::Score> scores = season::teams_table(season);
  DriverTable table(menu, area, scores.size(), {{0.32, Align::left}, {0.26, Align::left}, {0.1}, {0.1}, {0.13}},
                    {"Team", "Drivers", "Wins", "Last", "Points"});
  int position = 0;
  for (const season::Score& score : scores) {
    const sim::Entrant& first = season.field[score.driver];
    const sim::Entrant* last = &first;  // a rival, if it has one, and so in the team's own colours
    std::string tags;
    for (const sim::Entrant& entrant : season.field) {
      if (entrant.identity.team != first.identity.team) continue;
      tags += (tags.empty() ? "" : ", ") + entrant.identity.tag;
      last = &entrant;
    }
    table.add_driver(++position, first, view::livery(*last, score.driver),
                     {first.identity.team, tags, unless_zero(score.wins()), unless_zero(score.last_round_points, "+"),
                      std::to_string(score.points)});
  }
}

void draw_order(MenuCanvas& menu, draw::Rect area, const season::Field& field, const season::Order& order,
                season::Part part) {
  const bool grid = part == season::Part::qualifying;
  DriverTable table(menu, area, order.size(), {{0.32, Align::left}, {0.25, Align::left}, {0.18}, {0.16}},
                    {"Driver", "Team", grid ? "Best lap" : "Time", grid ? "Gap" : "Points"});
  for (int place = 0; place < std::ssize(order); ++place) {
    const auto& [driver, time_ms] = order[place];
    std::vector<std::string> cells{field[driver].name, field[driver].identity.team};
    if (!time_ms) {
      cells.emplace_back(grid ? "No time" : "Out");
    } else if (grid) {
      cells.push_back(io::format_lap_time(static_cast<double>(*time_ms) / 1000.0));
      cells.push_back(place == 0 ? "Pole" : time_or_gap(order, place));
    } else {
      cells.push_back(time_or_gap(order, place));
      cells.push_back(unless_zero(season::points_for(part, place + 1)));
    }
    table.add_driver(place + 1, field[driver], view::livery(field[driver], driver), cells);
  }
}

void draw_rounds(MenuCanvas& menu, draw::Rect area, const season::Season& season, int current) {
  constexpr int kMostListed = 24;
  const auto count = static_cast<int>(season.rounds.size());
  const int listed = std::min(count, kMostListed);
  const int first = std::clamp(current - listed / 2, 0, count - listed);
  const bool begun = current > 0;
  Table table(menu, area, listed + 1, {{0.07}, {0.45, Align::left}, {0.32, Align::left}, {0.16}});
  table.add({"", "Round", begun ? "Winner" : "Distance", begun ? "You" : ""}, draw::theme::kDimText);
  for (int index = first; index < first + listed; ++index) {
    const season::Round& round = season.rounds[index];
    std::vector<std::string> cells{std::to_string(index + 1), round.name};
    if (!round.race.empty()) {
      cells.push_back(season.field[round.race.front().driver].name);
      cells.push_back(players_places(season, round.race));
    } else {
      cells.push_back(round.cancelled ? "Cancelled"
                                      : counted(season::laps_of(season.rules, round, season::Part::race), "lap") +
                                            (round.has_sprint ? ", and a sprint" : ""));
    }
    if (index == current) menu.fill(table.next_line(), draw::theme::kAccent.faded(0.28), 4.0);
    table.add(cells, round.race.empty() && begun && index != current ? draw::theme::kDimText : draw::theme::kText);
  }
}

}  // namespace ortholap::app
