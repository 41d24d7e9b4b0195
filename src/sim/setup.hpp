#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "track/track.hpp"

namespace ortholap::sim {

inline constexpr int kMaxRivals = track::kGridSlots - 1;

// Files and flags use the names, which stand in the order of their enum.
enum class CarKind : std::uint8_t { f1, road, kart };
inline constexpr std::array<std::string_view, 3> kCarNames{"f1", "road", "kart"};

enum class Start : std::uint8_t { grid, flying };
inline constexpr std::array<std::string_view, 2> kStartNames{"grid", "flying"};

enum class Limits : std::uint8_t { track, arcade, off };
inline constexpr std::array<std::string_view, 3> kLimitsNames{"track", "arcade", "off"};

// off: none. line: the racing line is drawn. braking: and braking help. full: and steering help.
enum class Assists : std::uint8_t { off, line, braking, full };
inline constexpr std::array<std::string_view, 4> kAssistsNames{"off", "line", "braking", "full"};

enum class Gearbox : std::uint8_t { automatic, manual };
inline constexpr std::array<std::string_view, 2> kGearboxNames{"automatic", "manual"};

// All that decides a run, besides the player's commands.
struct Setup {
  std::shared_ptr<const track::Track> track;  // never null; when roaming it has no road
  CarKind car = CarKind::f1;
  Start start = Start::grid;
  Limits limits = Limits::track;
  int laps = 0;    // 0: no end
  int rivals = 0;  // 0: a time trial
  std::uint64_t seed = 1;
  int difficulty = 50;             // the rivals' pace: 0 is about 125% of the ideal lap, 100 is pole pace
  Assists assists = Assists::off;  // these two apply to the player's car alone
  Gearbox gearbox = Gearbox::automatic;
  std::optional<double> cruise_mps;     // the player's car holds exactly this ground speed from the first tick
  std::optional<geo::Pose> start_pose;  // in place of the grid
};

}  // namespace ortholap::sim
