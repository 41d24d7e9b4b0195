#pragma once

#include <bit>
#include <cstdint>

#include "geo/vec2.hpp"

namespace ortholap::geo {

// 64-bit FNV-1a over numbers, least significant byte first, so that it is the same on every machine.
class StateHash {
 public:
  constexpr void add_integer(std::int64_t number) {
    for (int shift = 0; shift < 64; shift += 8) {
      value_ = (value_ ^ ((static_cast<std::uint64_t>(number) >> shift) & 0xffU)) * 0x100000001b3ULL;
    }
  }
  constexpr void add(double number) { add_integer(std::bit_cast<std::int64_t>(number)); }
  constexpr void add(Vec2 point) {
    add(point.x);
    add(point.y);
  }
  constexpr std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0xcbf29ce484222325ULL;
};

}  // namespace ortholap::geo
