#include "season/qualifying.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ortholap::season {
namespace {

constexpr double kTimedLaps = 3.0;  // at the ideal pace, and then up to a whole minute
constexpr double kLeastMinutes = 2.0;
constexpr double kSlowLapShare = 1.5;  // of the ideal lap: the easiest rivals, in the rain
constexpr double kPatience = 3.0;      // times the expected length, for a rival who never gets round
constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

std::optional<std::int64_t> flag_of(const Season& season, const sim::Setup& setup, const sim::Plan& plan) {
  if (season.rules.qualifying != Qualifying::timed || !setup.track->closed()) return std::nullopt;
  return std::llround(std::max(kLeastMinutes, std::ceil(kTimedLaps * plan.lap_time_s / 60.0))) * 60'000;
}

sim::Setup rivals_setup(const Season& season, sim::Setup setup) {
  const sim::CarPtr car = setup.entrants.front().car;
  setup.entrants.assign(season.field.begin() + season.players(), season.field.end());
  int slot = 0;
  for (sim::Entrant& rival : setup.entrants) {
    rival.car = car;
    rival.grid_slot = slot++;
  }
  setup.limits = sim::Limits::track;
  return setup;
}

std::int64_t clock_ms(const sim::World& world) { return world.tick * 1000 / sim::kTicksPerSecond; }

}  // namespace

QualifyingSession::QualifyingSession(const Season& season, const sim::Setup& players,
                                     const std::shared_ptr<const sim::Plan>& plan)
    : flag_ms_(flag_of(season, players, *plan)),
      expected_s_(static_cast<double>(flag_ms_.value_or(0)) / 1000.0 + kSlowLapShare * plan->lap_time_s) {
  if (season.field.size() > players.entrants.size()) rivals_.emplace(rivals_setup(season, players), plan);
}

bool QualifyingSession::drive_rivals() {
  if (!rivals_ || is_over(rivals_->world()) || rivals_->world().seconds() > kPatience * expected_s_) return false;
  rivals_->tick_humans({});
  return true;
}

double QualifyingSession::share_driven() const {
  return rivals_ ? std::min(1.0, rivals_->world().seconds() / expected_s_) : 1.0;
}

bool QualifyingSession::is_over(const sim::World& world) const {
  return std::all_of(world.cars.begin(), world.cars.end(), [&](const sim::Car& car) {
    if (car.done()) return true;
    if (!flag_ms_) return !car.timing.laps.empty();
    const sim::Lap& lap = car.timing.current;
    return clock_ms(world) >= *flag_ms_ && !(car.timing.running && lap.start_ms < *flag_ms_ && lap.valid());
  });
}

Order QualifyingSession::live_order(const sim::World& players) const {
  return order_at(players, flag_ms_ ? clock_ms(players) : kNever);
}

Order QualifyingSession::final_order(const sim::World& players) const { return order_at(players, kNever); }

Order QualifyingSession::order_at(const sim::World& players, std::int64_t now_ms) const {
  Order order;
  const auto add = [&](const sim::World& world, int driver, std::int64_t until_ms) {
    for (const sim::Car& car : world.cars) {
      Placing& placing = order.emplace_back(Placing{driver++, std::nullopt});
      for (const sim::Lap& lap : car.timing.laps) {
        const bool in_time = flag_ms_ ? lap.start_ms < *flag_ms_ : &lap == car.timing.laps.data();
        if (in_time && lap.start_ms + lap.time_ms <= until_ms && lap.valid() && !lap.rewound && !lap.through_pits)
          placing.time_ms = std::min(lap.time_ms, placing.time_ms.value_or(kNever));
      }
    }
  };
  if (rivals_) add(rivals_->world(), static_cast<int>(players.cars.size()), now_ms);
  add(players, 0, kNever);
  std::stable_sort(order.begin(), order.end(), [](const Placing& a, const Placing& b) {
    return a.time_ms.value_or(kNever) < b.time_ms.value_or(kNever);
  });
  return order;
}

}  // namespace ortholap::season
