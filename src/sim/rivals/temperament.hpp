#pragma once

#include <cstdint>

#include "sim/race/hashing.hpp"
#include "sim/race/random.hpp"
#include "sim/rivals/racecraft.hpp"

namespace ortholap::sim {

// The entrant's own character. For a rival with none, one is made up from the seed and the grid.
Character character_of(const Setup& setup, int car);

// What a rival's character makes it do from moment to moment: its form, its start, its defence and its mistakes.
class Temperament {
 public:
  Temperament(const Character& character, std::uint64_t seed);

  // After the lights go out. Negative for a driver who guesses, and jumps the start.
  int reaction_ticks() const { return reaction_ticks_; }
  // A share of its pace, which comes and goes a little. Call it once in each tick.
  double form(std::int64_t tick);
  // Likewise.
  Tactics tactics(const Seat& seat, const Car& car);

  friend void hash_fields(Hasher& hash, const Temperament& whole);

 private:
  bool by_chance(double chance) { return random_.between(0.0, 1.0) < chance; }
  void enter_corner(const Seat& seat);

  double defence_;
  double mistakes_;
  Random random_;
  int reaction_ticks_ = 0;
  double form_ = 1.0;
  double next_form_ = 1.0;
  bool in_corner_ = true;
  bool may_err_ = false;     // it has not yet touched the brakes for this corner, and will be late on them
  bool has_chosen_ = false;  // whether to defend on this straight
  Lane cover_ = Lane::line;
  int mistake_ticks_ = 0;  // left of one
};

}  // namespace ortholap::sim
