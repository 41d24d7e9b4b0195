#include "race/test_laps.hpp"

#include <cmath>
#include <set>
#include <stdexcept>
#include <utility>

#include "sim/driver/line_follower.hpp"
#include "sim/upkeep/tyres.hpp"
#include "support/solo.hpp"

namespace ortholap::test {
namespace {

constexpr double kNextToNoWear = 1e-9;
constexpr double kHalfTankKg = 50.0;

const std::vector<sim::Lap>& drive_until_lap(sim::Simulation& simulation, int laps, bool heeds_crew = false) {
  const sim::World& world = simulation.world();
  while (std::ssize(world.cars[kHuman].timing.laps) < laps) {
    if (world.seconds() > 2.0 * (laps + 1) * world.plan(kHuman).lap_time_s)
      throw std::runtime_error("the car is stuck");
    simulation.tick(heeds_crew ? std::nullopt : std::optional(calling(world, sim::Command::Call::none)));
  }
  return world.cars[kHuman].timing.laps;
}

// The first began at the ideal car's speed.
double second_lap_s(sim::World world) {
  sim::Simulation simulation(std::move(world));
  const sim::Lap& lap = drive_until_lap(simulation, 2).back();
  if (!lap.valid()) throw std::runtime_error("the autopilot left the track");
  return static_cast<double>(lap.time_ms) / 1000.0;
}

}  // namespace

TestLaps::TestLaps(std::shared_ptr<const track::Track> track, const char* car)
    : setup_(Solo{.track = std::move(track), .car = car, .start = sim::Start::flying}),
      plan_(std::make_shared<const sim::Plan>(sim::make_plan(*setup_.track, shipped_spec(car)))) {}

sim::World TestLaps::unwearing_world(sim::Compound tyres, double fuel_kg) const {
  sim::Setup setup = setup_;
  setup.wear = kNextToNoWear;
  setup.entrants[kHuman].tyres = tyres;
  sim::World world = sim::make_world(setup, plan_);
  world.cars[kHuman].upkeep.fuel_kg = fuel_kg;
  return world;
}

double TestLaps::dry_lap_s(sim::Compound tyres, double fuel_kg) const {
  return second_lap_s(unwearing_world(tyres, fuel_kg));
}

double TestLaps::wet_lap_s() const {
  sim::Setup setup = setup_;
  setup.weather = sim::Weather::wet;
  return second_lap_s(sim::make_world(setup, plan_));
}

double TestLaps::crossover_lap_s(sim::Compound drier, sim::Compound wetter) const {
  double wetness = 0.0;
  while (wetness < 1.0 && sim::tyre_grip(wetter, 0.0, wetness) < sim::tyre_grip(drier, 0.0, wetness)) wetness += 0.001;
  sim::World world = sim::make_world(setup_, plan_);
  world.cars[kHuman].handling.grip = sim::tyre_grip(wetter, 0.0, wetness);
  return second_lap_s(std::move(world));
}

double TestLaps::stop_loss_s() const {
  sim::Simulation simulation(unwearing_world(sim::Compound::medium, kHalfTankKg));
  const sim::World& world = simulation.world();
  drive_until_lap(simulation, 2);
  while (world.cars[kHuman].upkeep.stage == sim::PitStage::none && world.cars[kHuman].timing.laps.size() == 2) {
    simulation.tick(calling(world, sim::Command::Call::medium));
  }
  const std::vector<sim::Lap>& laps = drive_until_lap(simulation, 4);
  if (world.cars[kHuman].upkeep.stops() != 1 || !laps[2].valid() || !laps[3].valid()) {
    throw std::runtime_error("the stop went wrong");
  }
  return static_cast<double>(laps[2].time_ms + laps[3].time_ms - 2 * laps[1].time_ms) / 1000.0;
}

std::vector<std::string> TestLaps::stop_faults(sim::Weather weather, int grid_slot) const {
  const track::Track& track = *setup_.track;
  const track::PitLane& pit = *track.pit_lane();
  sim::Setup setup = setup_;
  setup.weather = weather;
  setup.wear = 1.0;
  setup.entrants[kHuman].grid_slot = grid_slot;
  setup.entrants[kHuman].start_s_m = track.wrap_s(pit.on_lap.from_m - 300.0);
  sim::Simulation simulation(setup, plan_);
  const sim::World& world = simulation.world();
  const sim::Car& car = world.cars[kHuman];
  const geo::Vec2 box = pit.road.pose_at(pit.boxes[grid_slot].s_m, pit.boxes[grid_slot].offset_m).position;

  std::set<std::string> faults;
  const auto require = [&](bool holds, const char* fault) {
    if (holds) return;
    const char* when = car.upkeep.is_coming_in()                    ? " on the way in"
                       : car.upkeep.stage == sim::PitStage::leaving ? " on the way out"
                       : car.upkeep.stops() > 0                     ? " afterwards"
                                                                    : " beforehand";
    faults.insert(fault + std::string(when));
  };
  simulation.tick(calling(world, sim::Command::call_for(car.upkeep.compound())));
  for (int ticks_out = 0; ticks_out < 10 * sim::kTicksPerSecond && world.seconds() < 200.0;) {
    const double speed_before_mps = car.body.speed_mps();
    for (const sim::Event& event : simulation.tick(calling(world, sim::Command::Call::none))) {
      require(event.kind != sim::Event::Kind::hit_wall, "hit a wall");
    }
    ticks_out += car.upkeep.stops() > 0 && car.upkeep.stage == sim::PitStage::none ? 1 : 0;
    require(!car.off_track, "left the track");
    require(speed_before_mps - car.body.speed_mps() < 1.0, "lost its speed in a jolt");
    if (car.upkeep.stage == sim::PitStage::standing) {
      require(geo::distance(car.body.pose.position, box) < 0.5, "stood outside its box");
    }
    if (!car.pit_place) continue;
    const double wall_m = pit.road.station(car.pit_place->station).side(car.pit_place->offset_m).wall_m;
    require(wall_m == 0.0 || std::abs(car.pit_place->offset_m) + world.spec(kHuman).width_m / 2.0 < wall_m,
            "was in a wall");
    require(!pit.is_limited(*car.pit_place) || car.body.speed_mps() < pit.limit_mps + 0.01, "broke the limit");
  }
  require(car.upkeep.stops() == 1 && car.upkeep.stage == sim::PitStage::none, "did not stop once and leave");
  return {faults.begin(), faults.end()};
}

sim::World TestLaps::full_distance(int laps) const {
  sim::Setup setup = setup_;
  setup.start = sim::Start::grid;
  setup.laps = laps;
  setup.wear = 1.0;
  sim::Simulation simulation(setup, plan_);
  drive_until_lap(simulation, laps, true);
  return simulation.world();
}

sim::Command calling(const sim::World& world, sim::Command::Call call) {
  const sim::Car& car = world.cars[kHuman];
  sim::Command command = sim::follow_line(world.context(kHuman), car.body, car.place);
  command.call = call;
  return command;
}

}  // namespace ortholap::test
