#include "draw/speed_colour.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace ortholap::draw {

Colour speed_colour(double share) {
  constexpr std::array<std::uint32_t, 4> kStops{0x6a48e8, 0xf0506e, 0xffb020, 0xfffbd8};
  const double along = std::clamp(share, 0.0, 1.0) * (kStops.size() - 1);
  const std::size_t from = std::min(static_cast<std::size_t>(along), kStops.size() - 2);
  std::uint32_t rgb = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    const auto channel = [&](std::size_t stop) { return static_cast<double>((kStops[stop] >> shift) & 0xffU); };
    rgb |= static_cast<std::uint32_t>(std::lround(std::lerp(channel(from), channel(from + 1), along - from))) << shift;
  }
  return {rgb};
}

}  // namespace ortholap::draw
