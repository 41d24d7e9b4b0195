// Changing weather is a row of spells, about three to a race. Each follows from the seed and its own number, so the
// sky at any time costs the same to find and nothing has to be remembered.

#include "sim/upkeep/weather.hpp"

#include <algorithm>
#include <cstdint>

#include "sim/car/engine.hpp"
#include "sim/race/random.hpp"

namespace ortholap::sim {
namespace {

constexpr double kSpellsInARace = 3.0;
constexpr double kShortestSpellS = 90.0;
constexpr double kLongestSpellS = 1800.0;
constexpr double kEndlessSpellS = 300.0;
constexpr double kUsualShareOfTopSpeed = 0.55;

// In spells. The road has settled before the next can begin.
constexpr double kLatestOnset = 0.4;
constexpr double kCloudBurst = 0.08;
constexpr double kSoaking = 0.35;
constexpr double kDrying = 0.6;

double spell_s(const Setup& setup) {
  const track::Track& track = *setup.track;
  const int laps = track.closed() ? setup.laps : 1;
  if (laps == 0 || !track.has_road()) return kEndlessSpellS;
  const double race_s = laps * track.length_m() / (kUsualShareOfTopSpeed * top_speed_mps(*setup.entrants.front().car));
  return std::clamp(race_s / kSpellsInARace, kShortestSpellS, kLongestSpellS);
}

struct Spell {
  double onset = 0.0;  // in spells, from the first tick
  double rain = 0.0;
};

// Every other spell has light or heavy rain, and those between are mostly dry. No two in a row are alike.
Spell spell_of(std::uint64_t seed, std::int64_t number) {
  Random run(~seed);
  const bool starts_dry = run.below(3) != 0;
  const bool mostly_heavy = run.below(2) != 0;
  Random own(Random(run.next() + static_cast<std::uint64_t>(number)).next());
  const double onset = static_cast<double>(number) + own.between(0.0, kLatestOnset) - kLatestOnset / 2.0;
  if ((number % 2 == 0) != starts_dry) return {onset, mostly_heavy ? kHeavyRain : kLightRain};
  const bool stays_wet = number > 0 && own.below(4) == 0;
  return {onset, !stays_wet ? 0.0 : mostly_heavy ? kLightRain : kHeavyRain};
}

std::int64_t spell_number(std::uint64_t seed, double spells) {
  const auto number = static_cast<std::int64_t>(std::max(spells, 0.0) + kLatestOnset / 2.0);
  return number > 0 && spells < spell_of(seed, number).onset ? number - 1 : number;
}

}  // namespace

Sky sky_at(const Setup& setup, double seconds) {
  if (setup.weather == Weather::dry) return {};
  if (setup.weather == Weather::wet) return {kHeavyRain, kHeavyRain};
  const double spells = seconds / spell_s(setup);
  const std::int64_t number = spell_number(setup.seed, spells);
  const Spell now = spell_of(setup.seed, number);
  const double before = number > 0 ? spell_of(setup.seed, number - 1).rain : now.rain;
  const double since = spells - now.onset;
  return {geo::mix(before, now.rain, geo::ramp(since, 0.0, kCloudBurst)),
          geo::mix(before, now.rain, geo::ramp(since, 0.0, now.rain > before ? kSoaking : kDrying))};
}

std::optional<WeatherChange> next_change(const Setup& setup, double seconds) {
  if (setup.weather != Weather::changing) return std::nullopt;
  const double length_s = spell_s(setup);
  const Spell next = spell_of(setup.seed, spell_number(setup.seed, seconds / length_s) + 1);
  return WeatherChange{next.onset * length_s, next.rain};
}

}  // namespace ortholap::sim
