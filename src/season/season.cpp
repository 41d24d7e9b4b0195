#include "season/season.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "sim/grand_prix.hpp"
#include "sim/race/random.hpp"

namespace ortholap::season {
namespace {

int share_rounded_up(int whole, int parts, int of) { return (whole * parts + of - 1) / of; }

}  // namespace

int Season::players() const {
  return static_cast<int>(std::count_if(field.begin(), field.end(),
                                        [](const sim::Entrant& each) { return each.driver == sim::Driver::human; }));
}

std::optional<Session> next_session(const Season& season) {
  for (int index = 0; index < std::ssize(season.rounds); ++index) {
    const Round& round = season.rounds[index];
    if (round.cancelled || !round.race.empty()) continue;
    if (season.rules.qualifying != Qualifying::none && round.qualifying.empty()) return {{index, Part::qualifying}};
    return {{index, round.has_sprint && round.sprint.empty() ? Part::sprint : Part::race}};
  }
  return std::nullopt;
}

void record(Season& season, Order order) {
  const std::optional<Session> next = next_session(season);
  if (!next) return;
  Round& round = season.rounds[next->round];
  (next->part == Part::qualifying ? round.qualifying
   : next->part == Part::sprint   ? round.sprint
                                  : round.race) = std::move(order);
}

std::uint64_t seed_of(const Season& season, Session session) {
  constexpr int kParts = static_cast<int>(Part::race) + 1;
  const int number = session.round * kParts + static_cast<int>(session.part);
  return sim::Random(sim::Random(season.seed).next() + number).next();
}

int laps_of(const Rules& rules, const Round& round, Part part) {
  const int whole =
      part == Part::sprint ? share_rounded_up(round.real_laps, sim::kSprintM, sim::kGrandPrixM) : round.real_laps;
  return share_rounded_up(whole, rules.distance_percent, 100);
}

Field grid_of(const Season& season, int round) {
  Field field = season.field;
  draw_grid(field, seed_of(season, {round, Part::qualifying}));
  int slot = 0;
  for (const Placing& placing : season.rounds[round].qualifying) field[placing.driver].grid_slot = slot++;
  return field;
}

Order race_order(const sim::World& world) {
  Order order;
  for (const sim::Standing& standing : sim::standings(world))
    order.push_back({standing.car, world.cars[standing.car].finish_ms});
  return order;
}

}  // namespace ortholap::season
