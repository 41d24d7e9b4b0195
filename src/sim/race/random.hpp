#pragma once

#include <cstdint>

#include "geo/split_mix.hpp"

namespace ortholap::sim {

// The same draws from the same seed on every machine.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() { return geo::split_mix(state_ += geo::kSplitMixStep); }
  double between(double low, double high) { return low + (high - low) * static_cast<double>(next() >> 11U) * 0x1p-53; }
  int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }
  std::uint64_t state() const { return state_; }

 private:
  std::uint64_t state_;
};

}  // namespace ortholap::sim
