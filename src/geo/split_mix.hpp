#pragma once

#include <cstdint>

// SplitMix64 (Steele, Lea and Flood, 2014), since the standard library's draws differ from one maker to the next.
namespace ortholap::geo {

inline constexpr std::uint64_t kSplitMixStep = 0x9e3779b97f4a7c15ULL;  // from one state to the next

// The draw of that state.
constexpr std::uint64_t split_mix(std::uint64_t state) {
  state = (state ^ (state >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  state = (state ^ (state >> 27U)) * 0x94d049bb133111ebULL;
  return state ^ (state >> 31U);
}

static_assert(split_mix(kSplitMixStep) == 0xe220a8397b1dcdafULL, "the published first draw of seed 0");

}  // namespace ortholap::geo
