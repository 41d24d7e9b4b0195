#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "season/field.hpp"
#include "sim/race/world.hpp"

// A season as a value: who takes part, under what rules, and what has happened so far. A weekend is one of one round.
namespace ortholap::season {

inline constexpr int kMaxRealLaps = 100;

struct Placing {
  int driver = 0;                       // in the field
  std::optional<std::int64_t> time_ms;  // the best lap of qualifying, or the race; nothing: no time, or no finish

  friend bool operator==(const Placing&, const Placing&) = default;
};

// Every driver once, the first first. It is empty until that part has been driven.
using Order = std::vector<Placing>;

struct Round {
  std::string name;
  std::string course;  // its id
  int real_laps = 1;   // of the whole distance
  bool has_sprint = false;
  bool cancelled = false;
  Order qualifying;  // it sets the grid of the sprint too
  Order sprint;
  Order race;
};

struct Rules {
  int distance_percent = 5;
  Qualifying qualifying = Qualifying::one_shot;
  int difficulty = 30;
  sim::Weather weather = sim::Weather::dry;
  bool tyre_wear = false;
  bool damage = false;
};

struct Season {
  std::string title;
  std::uint64_t seed = 1;
  sim::CarPtr car;  // never null
  Rules rules;
  Field field;  // the players first
  std::vector<Round> rounds;

  int players() const;
};

// One part of one round.
struct Session {
  int round = 0;  // from 0
  Part part = Part::race;

  friend bool operator==(const Session&, const Session&) = default;
};

// The first that counts and has not been driven; nothing once the season is over.
std::optional<Session> next_session(const Season& season);
// Takes the result of the next session.
void record(Season& season, Order order);

// Each has its own, so the weather differs, and a saved race tells which session it is.
std::uint64_t seed_of(const Season& season, Session session);
// Of a race or a sprint, at the season's share of the distance.
int laps_of(const Rules& rules, const Round& round, Part part);
// The field, each in their slot for that round.
Field grid_of(const Season& season, int round);

// The result of a race that is over, whose entrants are the field.
Order race_order(const sim::World& world);

}  // namespace ortholap::season
