#include "sim/rivals/temperament.hpp"

#include <algorithm>

#include "sim/rivals/duel.hpp"

namespace ortholap::sim {
namespace {

constexpr double kQualifyingLuck = 0.3;  // of a made-up pace, against the grid's order, so that places change
constexpr double kFormSpread = 0.012;    // drawn afresh each kFormTicks, so whole laps differ by a tenth or two
constexpr int kFormTicks = 12 * kTicksPerSecond;

constexpr int kQuickestReactionTicks = 22;  // 0.18 s
constexpr int kReactionSpreadTicks = 18;
constexpr int kJumpTicks = 24;

// The chances are for a driver whose `mistakes` is 1.
constexpr double kJumpChance = 0.006;     // once in about 17 full grids
constexpr double kMistakeChance = 0.004;  // for each corner: an ordinary driver errs once in about 50 laps
constexpr double kUnderPressure = 2.0;    // times that, with a car in its mirrors
constexpr int kLateTicks = 6;             // 4 m at 290 km/h
constexpr int kMistakeTicks = 4 * kTicksPerSecond;

// 0 for the first AI driver on the grid, and 1 for the last.
double grid_share(const std::vector<Entrant>& entrants, int car) {
  int ahead = 0;
  int count = 0;
  for (const Entrant& other : entrants) {
    if (other.driver != Driver::ai) continue;
    ++count;
    if (other.grid_slot < entrants[car].grid_slot) ++ahead;
  }
  return static_cast<double>(ahead) / std::max(count - 1, 1);
}

}  // namespace

Character character_of(const Setup& setup, int car) {
  const Entrant& entrant = setup.entrants[car];
  if (entrant.driver == Driver::human) return {.pace = 1.0, .defence = 0.0, .mistakes = 0.0};
  if (entrant.character) return *entrant.character;
  Random random(Random(~setup.seed).next() + car);
  const auto trait = [&] { return random.between(0.0, 1.0); };
  return {1.0 - geo::mix(grid_share(setup.entrants, car), trait(), kQualifyingLuck), trait(), trait(), trait()};
}

Temperament::Temperament(const Character& character, std::uint64_t seed)
    : defence_(character.defence), mistakes_(character.mistakes), random_(seed) {
  reaction_ticks_ = kQuickestReactionTicks + random_.below(kReactionSpreadTicks);
  if (by_chance(kJumpChance * mistakes_)) reaction_ticks_ = -kJumpTicks;
}

double Temperament::form(std::int64_t tick) {
  const auto ticks_in = static_cast<int>(tick % kFormTicks);
  if (ticks_in == 0) {
    form_ = next_form_;
    next_form_ = 1.0 - random_.between(0.0, kFormSpread);
  }
  return geo::mix(form_, next_form_, static_cast<double>(ticks_in) / kFormTicks);
}

void Temperament::enter_corner(const Seat& seat) {
  const std::span<const Neighbour> others = seat.neighbours();
  const bool pressed = std::any_of(others.begin(), others.end(), [](const Neighbour& it) { return it.ahead_m < 0.0; });
  may_err_ = by_chance(kMistakeChance * mistakes_ * (pressed ? kUnderPressure : 1.0) / seat.handling.grip);
}

Tactics Temperament::tactics(const Seat& seat, const Car& car) {
  const bool in_corner = seat.outlook().to_corner_s == 0.0;
  if (in_corner && !in_corner_) enter_corner(seat);
  if (!in_corner && in_corner_) {
    may_err_ = has_chosen_ = false;
    cover_ = Lane::line;
  }
  in_corner_ = in_corner;

  if (!has_chosen_ && is_time_to_defend(seat)) {
    has_chosen_ = true;
    if (by_chance(defence_)) cover_ = seat.outlook().inside > 0.0 ? Lane::left : Lane::right;
  }
  mistake_ticks_ = std::max(mistake_ticks_ - 1, 0);
  if (may_err_ && car.body.brake > 0.0) {
    may_err_ = false;
    mistake_ticks_ = kMistakeTicks;
  }
  const bool late = mistake_ticks_ > kMistakeTicks - kLateTicks;
  return {seat.in_single_file() ? Lane::line : cover_, late, mistake_ticks_ > 0 && !late};
}

void hash_fields(Hasher& hash, const Temperament& whole) {
  const auto& [defence, mistakes, random, reaction_ticks, form, next_form, in_corner, may_err, has_chosen, cover,
               mistake_ticks] = whole;
  hash(defence, mistakes, random.state(), reaction_ticks, form, next_form, in_corner, may_err, has_chosen, cover,
       mistake_ticks);
}

}  // namespace ortholap::sim
