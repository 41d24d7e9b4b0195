#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// What the players choose, and the settings remember.
namespace ortholap::season {

inline constexpr std::size_t kMaxNameBytes = 60;
inline constexpr std::size_t kMaxRounds = 40;

struct Person {
  std::string name;
  int number = 1;
  std::uint32_t body_rgb = 0;
  std::uint32_t trim_rgb = 0;
  std::string team;  // its name; any other text means the usual one

  friend bool operator==(const Person&, const Person&) = default;
};

// The first player and the second.
using People = std::array<Person, 2>;
inline People default_people() { return {{{"Player", 1, 0xff7a1a, 0xffffff}, {"Player 2", 2, 0x2fe0ff, 0x1b1d22}}}; }

// With none, the grid is the one of a quick race, with the players last.
enum class Qualifying : std::uint8_t { one_shot, timed, none };
inline constexpr std::array<std::string_view, 3> kQualifyingNames{"one_shot", "timed", "none"};

// The parts of a weekend, in their order. Practice may be driven at any time before the race, and counts for nothing.
enum class Part : std::uint8_t { practice, qualifying, sprint, race };

}  // namespace ortholap::season
