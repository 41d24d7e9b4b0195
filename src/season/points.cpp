#include "season/points.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <tuple>
#include <utility>

namespace ortholap::season {
namespace {

constexpr std::array kRacePoints{25, 18, 15, 12, 10, 8, 6, 4, 2, 1};
constexpr std::array kSprintPoints{8, 7, 6, 5, 4, 3, 2, 1};

// `scorer_of` gives each driver's index in the table.
std::vector<Score> tally(const Season& season, std::vector<Score> table, const std::vector<int>& scorer_of) {
  const auto count = [&](const Order& order, Part part) {
    for (int place = 0; place < std::ssize(order); ++place) {
      if (!order[place].time_ms) continue;
      Score& score = table[scorer_of[order[place].driver]];
      score.points += points_for(part, place + 1);
      score.last_round_points += points_for(part, place + 1);
      if (part != Part::sprint) ++(part == Part::race ? score.finishes : score.qualified)[place];
    }
  };
  for (const Round& round : season.rounds) {
    if (!round.sprint.empty() || !round.race.empty()) {
      for (Score& score : table) score.last_round_points = 0;
    }
    count(round.qualifying, Part::qualifying);
    count(round.sprint, Part::sprint);
    count(round.race, Part::race);
  }
  std::stable_sort(table.begin(), table.end(), [](const Score& a, const Score& b) {
    return std::tie(a.points, a.finishes, a.qualified) > std::tie(b.points, b.finishes, b.qualified);
  });
  return table;
}

int points_left(const Season& season) {
  int left = 0;
  for (const Round& round : season.rounds) {
    if (round.cancelled || !round.race.empty()) continue;
    left += kRacePoints[0] + (round.has_sprint && round.sprint.empty() ? kSprintPoints[0] : 0);
  }
  return left;
}

}  // namespace

int points_for(Part part, int position) {
  const std::span<const int> points = part == Part::race     ? std::span<const int>(kRacePoints)
                                      : part == Part::sprint ? std::span<const int>(kSprintPoints)
                                                             : std::span<const int>();
  return position >= 1 && position <= std::ssize(points) ? points[position - 1] : 0;
}

std::vector<Score> drivers_table(const Season& season) {
  std::vector<Score> table;
  std::vector<int> scorer_of;
  for (int driver = 0; driver < std::ssize(season.field); ++driver) {
    table.push_back({.driver = driver});
    scorer_of.push_back(driver);
  }
  return tally(season, std::move(table), scorer_of);
}

std::vector<Score> teams_table(const Season& season) {
  std::vector<Score> table;
  std::vector<int> scorer_of;
  for (int driver = 0; driver < std::ssize(season.field); ++driver) {
    const auto team = std::find_if(table.begin(), table.end(), [&](const Score& each) {
      return season.field[each.driver].identity.team == season.field[driver].identity.team;
    });
    scorer_of.push_back(static_cast<int>(team - table.begin()));
    if (team == table.end()) table.push_back({.driver = driver});
  }
  return tally(season, std::move(table), scorer_of);
}

std::optional<int> champion(const Season& season) {
  const std::vector<Score> table = drivers_table(season);
  const int left = points_left(season);
  const bool safe = left == 0 || table[0].points - table[1].points > left;
  return safe && table[0].points > 0 ? std::optional(table[0].driver) : std::nullopt;
}

}  // namespace ortholap::season
