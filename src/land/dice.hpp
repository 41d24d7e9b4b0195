#pragma once

#include <array>
#include <cstdint>

#include "geo/split_mix.hpp"

namespace ortholap::land {

// A repeatable run of chances for one place, so that every tile and zoom that shows the place agrees on it.
class Dice {
 public:
  Dice(std::int64_t x, std::int64_t y, std::uint64_t seed)
      : state_(static_cast<std::uint64_t>(x) * 0xd1b54a32d192ed03ULL ^
               static_cast<std::uint64_t>(y) * 0xaef17502108ef2d9ULL ^ seed * 0xf1357aea2e62a9c5ULL) {}

  // In [0, 1).
  double share() {
    const std::uint64_t bits = geo::split_mix(state_ += geo::kSplitMixStep);
    return static_cast<double>(static_cast<std::int64_t>(bits >> 11U)) * 0x1p-53;
  }
  double between(double low, double high) { return low + (high - low) * share(); }
  bool chance(double probability) { return share() < probability; }
  int below(int count) { return static_cast<int>(share() * count); }
  template <typename T, std::size_t kCount>
  const T& pick(const std::array<T, kCount>& choices) {
    return choices[below(kCount)];
  }
  // Dice for a part, so that skipping one part changes no other.
  Dice fork() { return {below(1 << 30), 0, 6}; }

 private:
  std::uint64_t state_;
};

}  // namespace ortholap::land
