#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/car/car_spec.hpp"
#include "sim/compound.hpp"
#include "sim/identity.hpp"
#include "track/track.hpp"

namespace ortholap::sim {

inline constexpr int kMaxRivals = track::kGridSlots - 1;

// Files and flags use the names, which stand in the order of their enum.
// In a time trial there are no start lights, and cars pass through each other. Roaming is one with no timing lines.
enum class RunKind : std::uint8_t { time_trial, race };
inline constexpr std::array<std::string_view, 2> kRunKindNames{"time_trial", "race"};

// A human's commands come from outside, or from the autopilot, which drives at the plan's full pace.
enum class Driver : std::uint8_t { human, ai };
inline constexpr std::array<std::string_view, 2> kDriverNames{"human", "ai"};

enum class Start : std::uint8_t { grid, flying };
inline constexpr std::array<std::string_view, 2> kStartNames{"grid", "flying"};

enum class Limits : std::uint8_t { track, arcade, off };
inline constexpr std::array<std::string_view, 3> kLimitsNames{"track", "arcade", "off"};

// off: none. line: the racing line is drawn. braking: and braking help. full: and steering help.
enum class Assists : std::uint8_t { off, line, braking, full };
inline constexpr std::array<std::string_view, 4> kAssistsNames{"off", "line", "braking", "full"};

inline constexpr std::array<std::string_view, 2> kGearboxNames{"automatic", "manual"};

// How an AI driver races. Each trait runs from 0 to 1, and 0.5 is an ordinary driver.
struct Character {
  double pace = 0.5;      // 1 laps at the difficulty's pace, and 0 is 3% slower
  double attack = 0.5;    // 0 waits for a clear chance, and 1 takes every half of one
  double defence = 0.5;   // 0 never covers the inside, and 1 always does
  double mistakes = 0.5;  // 0 makes none, and 1 makes twice as many as most

  friend bool operator==(const Character&, const Character&) = default;
};

// `changing` comes from the seed.
enum class Weather : std::uint8_t { dry, wet, changing };
inline constexpr std::array<std::string_view, 3> kWeatherNames{"dry", "wet", "changing"};

inline constexpr double kMaxWear = 100.0;

struct Entrant {
  Driver driver = Driver::human;
  std::string name = "Player";
  CarPtr car;  // never null
  Assists assists = Assists::off;
  Gearbox gearbox = Gearbox::automatic;
  int grid_slot = 0;                    // 0 is pole position; no two entrants share one
  std::optional<double> wing_level;     // in place of the one that the plan advises
  std::optional<double> cruise_mps;     // it holds exactly this ground speed from the first tick
  std::optional<geo::Pose> start_pose;  // in place of the grid
  std::optional<double> start_s_m;      // or this far along the lap, on the racing line at the plan's speed
  std::optional<Compound> tyres;        // to start on, in place of those that suit the weather and the distance
  std::optional<Character> character;   // of an AI driver; with none, the seed and the grid slot make one up
  Identity identity;
};

// All that decides a run, besides the humans' commands.
struct Setup {
  std::shared_ptr<const track::Track> track;  // never null; when roaming it has no road
  RunKind kind = RunKind::time_trial;
  std::vector<Entrant> entrants;  // in the order of World::cars
  Start start = Start::grid;
  Limits limits = Limits::track;
  int laps = 0;  // 0: no end
  std::uint64_t seed = 1;
  int difficulty = 50;  // the AI's pace: 0 is about 125% of the ideal lap, 100 is pole pace
  Weather weather = Weather::dry;
  double wear = 0.0;    // of tyres, and the use of fuel, as a multiple of the real rate
  bool damage = false;  // hard hits cost downforce, until a stop

  // Whom a run with one screen is about. With no human, the first entrant.
  int first_human() const;
};

// The wear at which a race of that many laps takes as much out of the tyres as a Grand Prix does.
double wear_for_distance(const track::Track& track, int laps);

// That entrant first in the list and last on the grid, behind `rivals` AI drivers in the same car.
std::vector<Entrant> behind_rivals(Entrant entrant, int rivals);

}  // namespace ortholap::sim
