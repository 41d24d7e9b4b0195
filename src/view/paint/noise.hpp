#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geo/mercator.hpp"

namespace ortholap::view {

// A repeatable run of chances for one place, so that every tile and zoom that shows the place agrees on it.
class Dice {
 public:
  Dice(std::int64_t x, std::int64_t y, std::uint64_t seed);

  double share();  // in [0, 1)
  double between(double low, double high) { return low + (high - low) * share(); }
  bool chance(double probability) { return share() < probability; }
  int below(int count) { return static_cast<int>(share() * count); }
  template <typename T, std::size_t kCount>
  const T& pick(const std::array<T, kCount>& choices) {
    return choices[below(kCount)];
  }

 private:
  std::uint64_t state_;
};

// How strong the noise is in cells of 1/64 m, 1/16 m and so on by fours to 1 km, in 256ths of a colour ramp.
using Spectrum = std::array<double, 9>;
inline constexpr int kNoiseUnit = 16;  // of the result, in one 256th

// Fractal noise for each texel of a tile's texture. It is fixed to the Earth: neighbours join, and a deeper zoom
// only adds finer grain.
std::vector<std::int16_t> tile_noise(geo::TileId tile, double texel_m, const Spectrum& spectrum, std::uint64_t seed);

}  // namespace ortholap::view
