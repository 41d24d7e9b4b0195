#include <algorithm>
#include <numeric>

#include "sim/race/world.hpp"

namespace ortholap::sim {
namespace {

bool runs_ahead(const Car& a, const Car& b) {
  if (a.finish_ms && b.finish_ms) return *a.finish_ms < *b.finish_ms;
  if (a.finish_ms || b.finish_ms) return a.finish_ms.has_value();
  if (a.timing.laps.size() != b.timing.laps.size()) return a.timing.laps.size() > b.timing.laps.size();
  return a.progress_m > b.progress_m;
}

// How long ago the front of the race was where this car is now.
double behind_front_s(const World& world, const Car& car, const Car& leader) {
  if (world.front.empty()) return 0.0;
  const auto next =
      std::upper_bound(world.front.begin(), world.front.end(), car.progress_m,
                       [](double progress_m, const FrontMark& mark) { return progress_m < mark.progress_m; });
  if (next == world.front.begin()) return static_cast<double>(world.tick - next->tick) * kTickS;
  const FrontMark from = *(next - 1);
  const FrontMark to = next != world.front.end() ? *next : FrontMark{leader.progress_m, world.tick};
  const double share =
      to.progress_m > car.progress_m ? (car.progress_m - from.progress_m) / (to.progress_m - from.progress_m) : 1.0;
  return geo::mix(static_cast<double>(world.tick - from.tick), static_cast<double>(world.tick - to.tick), share) *
         kTickS;
}

Standing standing_of(const World& world, int index, const Car& leader) {
  const Car& car = world.cars[index];
  Standing standing{.car = index,
                    .name = world.entrant(index).name,
                    .laps = static_cast<int>(car.timing.laps.size()),
                    .finished = car.finish_ms.has_value(),
                    .retired = car.retired,
                    .penalty_s = car.penalty_s()};
  std::int64_t time_ms = standing.finished ? standing.penalty_s * std::int64_t{1000} : 0;
  for (const Lap& lap : car.timing.laps) time_ms += lap.time_ms;
  standing.time_s = static_cast<double>(time_ms) / 1000.0;
  if (car.finish_ms) {
    standing.gap_s = static_cast<double>(*car.finish_ms - *leader.finish_ms) / 1000.0;
  } else if (&car != &leader) {
    standing.gap_s = behind_front_s(world, car, leader);
    const double lap_m = world.track().length_m();
    const double leader_m = leader.finish_ms ? world.total_laps() * lap_m : leader.progress_m;
    standing.laps_down = std::max(0, static_cast<int>((leader_m - car.progress_m) / lap_m));
  }
  return standing;
}

}  // namespace

int Car::penalty_s() const {
  int seconds = 0;
  for (const Penalty& penalty : penalties) seconds += penalty.seconds;
  return seconds;
}

std::vector<Standing> standings(const World& world) {
  std::vector<int> order(world.cars.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return runs_ahead(world.cars[a], world.cars[b]); });
  std::vector<Standing> table;
  table.reserve(order.size());
  for (const int index : order) {
    table.push_back(standing_of(world, index, world.cars[order.front()]));
    table.back().position = static_cast<int>(table.size());
  }
  return table;
}

}  // namespace ortholap::sim
