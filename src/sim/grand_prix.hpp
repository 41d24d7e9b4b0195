#pragma once

namespace ortholap::sim {

// A race is the fewest whole laps that pass its distance.
inline constexpr int kGrandPrixM = 305'000;
inline constexpr int kSprintM = 100'000;

}  // namespace ortholap::sim
