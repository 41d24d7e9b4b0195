#pragma once

#include <cstdint>
#include <memory>

#include "sim/setup.hpp"

// Races that the tests and the benchmark both run.
namespace ortholap::test {

// A circuit or a stage of 100 m to about 1 km, from 3 m wide, with or without walls. Many have hairpins that are too
// tight for a long car, or a grid that runs round one.
track::TrackDef random_course(std::uint64_t seed);

// That course with a shipped car, 2 to 20 cars, the limits and the difficulty. The car goes by the seed, in turn.
sim::Setup random_race(std::uint64_t seed);

// Two ordinary rivals at difficulty 100 cross the line half a second apart. The second is quicker by `edge`, a share.
sim::Setup close_pair(const std::shared_ptr<const track::Track>& track, double edge, std::uint64_t seed);

// Whether the second car of such a pair leads after that many laps.
bool gets_by(const sim::Setup& pair, int laps);

}  // namespace ortholap::test
