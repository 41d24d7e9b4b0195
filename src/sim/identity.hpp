#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ortholap::sim {

inline constexpr int kMaxCarNumber = 99;

// Each as 0xRRGGBB.
struct Paintwork {
  std::uint32_t body_rgb = 0;
  std::uint32_t trim_rgb = 0;
  std::uint32_t helmet_rgb = 0;

  friend bool operator==(const Paintwork&, const Paintwork&) = default;
};

// How an entrant is shown. The step never reads it, and a replay of release 1 has none.
struct Identity {
  std::string tag;  // three letters
  std::string team;
  int number = 0;  // 0: none
  std::optional<Paintwork> paintwork;

  friend bool operator==(const Identity&, const Identity&) = default;
};

}  // namespace ortholap::sim
