#include "race/race_audit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/race/simulation.hpp"
#include "support/solo.hpp"

namespace ortholap::test {
namespace {

using sim::Event;

constexpr double kStuckWithinM = 10.0;
constexpr double kWalkingMps = 1.5;
constexpr double kGridM = track::kGridSlots * track::kGridSlotGapM;
constexpr int kLookEveryTicks = 12;

struct Watched {
  geo::Vec2 anchor;
  double anchored_s = 0.0;
  double moving_s = 0.0;  // when it last was
  std::int64_t penalty_ms = 0;
  double lap_began_m = 0.0;  // on the odometer
  int laps = 0;
  double flag_s = 0.0;
};

class Steward {
 public:
  explicit Steward(const sim::World& world) : world_(world), cars_(world.cars.size()) {}

  void note(const Event& event) {
    switch (event.kind) {
      case Event::Kind::crashed: ++audit_.crashes; break;
      case Event::Kind::touched: ++audit_.touches; break;
      case Event::Kind::lap_voided: ++audit_.void_laps; break;
      case Event::Kind::rejoined:
        audit_.recoveries += world_.cars[event.car].offence == sim::VoidReason::recovered ? 1 : 0;
        break;
      case Event::Kind::lap_done: note_lap(event.car); break;
      case Event::Kind::finished: cars_[event.car].flag_s = race_time_s(); break;
      case Event::Kind::pit_released: ++audit_.stops; break;
      case Event::Kind::penalised:
        ++audit_.penalties;
        cars_[event.car].penalty_ms += event.time_ms;
        break;
      default: break;
    }
  }

  void look_for_stuck_cars() {
    for (std::size_t index = 0; index < cars_.size(); ++index) {
      const sim::Car& car = world_.cars[index];
      Watched& watched = cars_[index];
      if (car.finish_ms) continue;
      const bool in_stop = car.upkeep.stage == sim::PitStage::standing;
      if (in_stop || car.body.speed_mps() > kWalkingMps) watched.moving_s = race_time_s();
      if (in_stop) watched.anchored_s = race_time_s();
      audit_.longest_stand_s = std::max(audit_.longest_stand_s, race_time_s() - watched.moving_s);
      audit_.longest_stuck_s = std::max(audit_.longest_stuck_s, race_time_s() - watched.anchored_s);
      if (geo::distance(watched.anchor, car.body.pose.position) < kStuckWithinM) continue;
      watched.anchor = car.body.pose.position;
      watched.anchored_s = race_time_s();
    }
  }

  RaceAudit sign_off() {
    const std::vector<sim::Standing> results = sim::standings(world_);
    double ahead_s = 0.0;
    for (const sim::Standing& result : results) {
      check_result(result);
      require(result.time_s >= ahead_s, result.car, "is placed behind a slower car");
      ahead_s = result.time_s;
      audit_.ideal_laps += result.time_s / world_.plan(kHuman).lap_time_s;
      if (result.car == kHuman) audit_.player_position = result.position;
    }
    return audit_;
  }

 private:
  double race_time_s() const {
    return static_cast<double>(std::max<std::int64_t>(world_.tick - world_.start_tick, 0)) * sim::kTickS;
  }

  void require(bool holds, int car, const std::string& fault) {
    if (!holds) audit_.faults.push_back("car " + std::to_string(car) + " " + fault);
  }

  // A lost lap would be twice the circuit's length on the odometer, and one counted twice next to nothing.
  void note_lap(int index) {
    Watched& watched = cars_[index];
    const double odometer_m = world_.cars[index].body.odometer_m;
    const double share = (odometer_m - watched.lap_began_m) / world_.track().timed().length_m();
    const double from_grid = watched.laps == 0 ? kGridM / world_.track().timed().length_m() : 0.0;
    require(share > 0.7 && share < 1.5 + from_grid, index,
            "drove " + std::to_string(share) + " of the circuit in a lap");
    watched.lap_began_m = odometer_m;
    ++watched.laps;
    ++audit_.car_laps;
  }

  void check_result(const sim::Standing& result) {
    const sim::Car& car = world_.cars[result.car];
    require(result.finished, result.car, "did not finish");
    require(result.laps == world_.total_laps() && result.laps == cars_[result.car].laps, result.car,
            "has the wrong laps");
    std::int64_t total_ms = 0;
    for (const sim::Lap& lap : car.timing.laps) {
      const std::int64_t sectors_ms = std::accumulate(lap.sectors_ms.begin(), lap.sectors_ms.end(), std::int64_t{0});
      require(sectors_ms == lap.time_ms, result.car, "has sectors that do not add up");
      total_ms += lap.time_ms;
    }
    require(total_ms + cars_[result.car].penalty_ms == std::llround(result.time_s * 1000.0), result.car,
            "has laps that do not add up");
    // A time can be later than the flag only by what was still owed for a cut.
    const bool clean = !car.timing.laps.empty() && car.timing.laps.back().valid();
    const double late_s = static_cast<double>(total_ms) / 1000.0 - cars_[result.car].flag_s;
    require(late_s > -sim::kTickS - 0.001 && (!clean || late_s < 0.001), result.car,
            "has a time that is not the flag's");
  }

  const sim::World& world_;
  std::vector<Watched> cars_;
  RaceAudit audit_;
};

}  // namespace

RaceAudit audit_race(const sim::Setup& setup, const std::shared_ptr<const sim::Plan>& plan) {
  sim::Simulation simulation(setup, plan);
  const sim::World& world = simulation.world();
  Steward steward(world);
  const double limit_s = 180.0 + 3.0 * world.total_laps() * world.plan(kHuman).lap_time_s;
  while (!sim::is_over(world) && world.seconds() < limit_s) {
    for (const Event& event : simulation.tick(std::nullopt)) steward.note(event);
    if (world.tick % kLookEveryTicks == 0) steward.look_for_stuck_cars();
  }
  return steward.sign_off();
}

}  // namespace ortholap::test
