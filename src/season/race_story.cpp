#include "season/race_story.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>
#include <utility>

namespace ortholap::season {
namespace {

std::int64_t end_ms(const sim::Lap& lap) { return lap.start_ms + lap.time_ms; }

std::string reason_for(const sim::Penalty& penalty, const sim::World& world) {
  if (penalty.foul == sim::Foul::jump_start) return "Jumped the start";
  return penalty.other < 0 ? "Caused a collision" : "Ran into " + world.entrant(penalty.other).name;
}

}  // namespace

std::vector<std::vector<int>> places_by_lap(const sim::World& world) {
  std::vector<std::vector<int>> places(world.cars.size());
  for (std::size_t laps = 0;; ++laps) {
    std::vector<std::pair<std::int64_t, int>> arrivals;
    for (int car = 0; car < std::ssize(world.cars); ++car) {
      const std::vector<sim::Lap>& driven = world.cars[car].timing.laps;
      if (laps <= driven.size())
        arrivals.emplace_back(laps == 0 ? world.entrant(car).grid_slot : end_ms(driven[laps - 1]), car);
    }
    if (arrivals.empty()) return places;
    std::sort(arrivals.begin(), arrivals.end());
    int place = 0;
    for (const auto& arrival : arrivals) places[arrival.second].push_back(++place);
  }
}

std::vector<Ruling> rulings(const sim::World& world) {
  std::multimap<std::int64_t, Ruling> by_tick;
  for (int car = 0; car < std::ssize(world.cars); ++car) {
    const std::vector<sim::Lap>& driven = world.cars[car].timing.laps;
    for (const sim::Penalty& penalty : world.cars[car].penalties) {
      const auto laps_before = std::count_if(driven.begin(), driven.end(), [&](const sim::Lap& lap) {
        return end_ms(lap) < penalty.tick * 1000 / sim::kTicksPerSecond;
      });
      by_tick.emplace(penalty.tick,
                      Ruling{car, static_cast<int>(laps_before) + 1, penalty.seconds, reason_for(penalty, world)});
    }
  }
  std::vector<Ruling> all;
  all.reserve(by_tick.size());
  for (const auto& each : by_tick) all.push_back(each.second);
  return all;
}

}  // namespace ortholap::season
