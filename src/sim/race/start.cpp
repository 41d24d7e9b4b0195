#include "sim/race/start.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "sim/car/forces.hpp"
#include "sim/race/hull.hpp"
#include "sim/race/lap_timer.hpp"
#include "sim/race/markers.hpp"
#include "sim/race/random.hpp"
#include "sim/race/road.hpp"
#include "sim/upkeep/upkeep_step.hpp"

namespace ortholap::sim {
namespace {

constexpr double kRunUpS = 2.0;         // before the line of a flying lap: time to find the keys
constexpr double kRollingMps = 25.0;    // of a rolling start, and of a flying start with no plan to go by
constexpr double kRollingShare = 0.6;   // of the slowest bend on the grid, since the cars are off the racing line
constexpr int kTicksPerWholeMs = 3;     // 25 ms: a start on such a tick needs no rounding
constexpr int kShortestHoldTicks = 48;  // all five lights burn for 0.4 to 1 s
constexpr int kLongestHoldTicks = 120;
constexpr double kFastestCruiseMps = 3000.0;  // a tick then still moves less than a timing line's reach
constexpr double kFurthestStartM = 1e8;       // further than any place on Earth

void require(bool holds, const char* message) {
  if (!holds) throw std::invalid_argument(message);
}

void check_entrant(const Entrant& entrant, const track::Track& track) {
  require(entrant.car != nullptr, "every entrant needs a car");
  require(entrant.grid_slot >= 0 && entrant.grid_slot < track::kGridSlots, "the grid has 20 slots");
  const double wing_level = entrant.wing_level.value_or(0.0);
  require(wing_level >= 0.0 && wing_level <= 1.0, "the wing level runs from 0 to 1");
  const double cruise_mps = entrant.cruise_mps.value_or(0.0);
  require(cruise_mps >= 0.0 && cruise_mps <= kFastestCruiseMps, "the cruising speed runs from 0 to 10,800 km/h");
  const geo::Pose pose = entrant.start_pose.value_or(geo::Pose{});
  require(geo::length(pose.position) < kFurthestStartM && std::isfinite(geo::length(pose.forward)),
          "the starting place is not on Earth");
  require(!entrant.start_s_m || (track.has_road() && std::abs(*entrant.start_s_m) < kFurthestStartM),
          "a start along the lap needs a road, and a place on it");
}

void check_setup(const Setup& setup) {
  require(setup.track != nullptr, "a run needs a track");
  require(setup.laps >= 0, "the number of laps cannot be negative");
  require(!setup.entrants.empty() && setup.entrants.size() <= track::kGridSlots, "a run has 1 to 20 cars");
  const bool race = setup.kind == RunKind::race;
  require(!race || setup.track->has_road(), "rivals need a course with a centreline");
  require(!race || !setup.track->gates().empty(), "a race needs a course with a finish line");
  require(setup.difficulty >= 0 && setup.difficulty <= 100, "the difficulty runs from 0 to 100");
  require(setup.wear >= 0.0 && setup.wear <= kMaxWear, "the wear runs from 0 to 100");
  std::array<bool, track::kGridSlots> taken{};
  for (const Entrant& entrant : setup.entrants) {
    check_entrant(entrant, *setup.track);
    require(!std::exchange(taken[entrant.grid_slot], true), "two entrants have the same grid slot");
  }
}

std::vector<Equipment> equip(const Setup& setup, const std::shared_ptr<const Plan>& given) {
  std::vector<std::shared_ptr<const Plan>> plans;
  if (given) plans.push_back(given);
  std::vector<Equipment> equipment;
  for (const Entrant& entrant : setup.entrants) {
    const std::uint64_t hash = car_hash(*entrant.car);
    auto plan = std::find_if(plans.begin(), plans.end(), [&](const auto& each) { return each->car_hash == hash; });
    if (plan == plans.end())
      plan = plans.insert(plan, std::make_shared<const Plan>(make_plan(*setup.track, *entrant.car)));
    CarSpec spec = *entrant.car;
    spec.wing_level = entrant.wing_level.value_or((*plan)->wing_level);
    equipment.push_back({std::make_shared<const CarSpec>(std::move(spec)), *plan});
  }
  const auto uses_given = [&](const Equipment& each) { return each.plan == given; };
  require(!given || (given->points.size() == setup.track->stations().size() &&
                     std::any_of(equipment.begin(), equipment.end(), uses_given)),
          "the plan was made for another car or track");
  return equipment;
}

// Lap 1 must take in every sector line, so a car that stands beyond the first is counted as behind the finish.
double starting_progress_m(const track::Track& track, double s_m) {
  double latest_m = track.length_m() / 2.0;
  if (track.gates().size() > 1) latest_m = track.gates().front().s_m.value_or(latest_m);
  return track.closed() && s_m > latest_m ? s_m - track.length_m() : s_m;
}

double s_of_m(const track::Track& track, geo::Pose pose) {
  return track.locate_anywhere(pose.position, pose.forward).s_m;
}

Car car_at(const CarContext& context, geo::Pose pose, double progress_m, double speed_mps) {
  Car car{.body = make_body(context.spec, pose, speed_mps), .progress_m = progress_m};
  if (context.track.has_road()) settle_on_road(car, context);
  car.on_track_progress_m = car.best_progress_m = car.progress_m;
  car.phase = context.start_tick > 0 ? Phase::on_grid : Phase::racing;
  car.solid = context.in_race || !context.in_company;
  car.timing = timing_from_line(context.track);
  return car;
}

// On the racing line at the plan's speed, `back_s` before that station, which is negative before the finish line.
Car car_on_line(const CarContext& context, int station, double back_s) {
  const PlanPoint& point = context.plan.points[context.track.wrap_index(station)];
  const geo::Pose pose{point.position - point.forward * (point.speed_mps * back_s), point.forward};
  Car car = car_at(context, pose, station * context.track.spacing_m(), point.speed_mps);
  const std::vector<Battery>& batteries = context.plan.deployment.batteries;
  if (!batteries.empty()) car.body.battery = batteries[context.track.wrap_index(station)];
  car.body.yaw_rate_radps = point.speed_mps * point.curvature_per_m;
  return car;
}

Car flying_car(const CarContext& context) {
  const track::Track& track = context.track;
  const bool stage = !track.closed();
  const double line_m = stage && !track.gates().empty() ? track.gates().front().s_m.value_or(0.0) : 0.0;
  int station = static_cast<int>(line_m / track.spacing_m());
  const double start_s = ideal_time_s(context, line_m) - kRunUpS;
  while (ideal_time_s(context, station * track.spacing_m()) > start_s && !(stage && station == 0)) --station;
  // A stage may begin at its first gate, with no road to run up on.
  return car_on_line(context, station, stage && station == 0 ? kRunUpS : 0.0);
}

// Part of the way round a circuit, a car is on its way to the line where its first lap begins.
Car car_along_lap(const CarContext& context, double s_m) {
  const track::Track& track = context.track;
  const int station = track.wrap_index(static_cast<int>(track.wrap_s(s_m) / track.spacing_m()));
  return car_on_line(context, track.closed() ? station - static_cast<int>(track.stations().size()) : station, 0.0);
}

// In a time trial, or wherever the entrant says.
Car lone_car(const CarContext& context, Start start) {
  const track::Track& track = context.track;
  const Entrant& entrant = context.entrant;
  if (entrant.start_s_m) return car_along_lap(context, *entrant.start_s_m);
  const bool flying = start == Start::flying;
  geo::Pose pose = entrant.start_pose.value_or(track.grid()[track.has_road() ? entrant.grid_slot : 0]);
  if (entrant.start_pose) pose.forward = geo::unit(pose.forward);
  if (!track.has_road()) {
    if (flying && !entrant.start_pose && !track.gates().empty()) {
      const track::Gate& line = track.closed() ? track.gates().back() : track.gates().front();
      pose.forward = geo::unit(geo::left_of(line.right - line.left));
      pose.position = geo::mix(line.left, line.right, 0.5) - pose.forward * (kRollingMps * kRunUpS);
    }
    return car_at(context, pose, 0.0, flying ? kRollingMps : 0.0);
  }
  if (flying && !entrant.start_pose) return flying_car(context);
  const double s_m = s_of_m(track, pose);
  const bool awaits_finish = flying && track.closed() && !context.in_race;
  return car_at(context, pose, awaits_finish ? s_m - track.length_m() : starting_progress_m(track, s_m),
                flying ? kRollingMps : 0.0);
}

// Progress is counted back from pole, slot by slot, so that every car drives the same laps wherever the finish line
// cuts the grid.
std::vector<Car> grid_of_cars(const World& world) {
  const track::Track& track = world.track();
  const std::vector<Entrant>& entrants = world.setup.entrants;
  std::vector<Car> cars(entrants.size());
  double progress_m = starting_progress_m(track, s_of_m(track, track.grid().front()));
  double rolling_mps = kRollingMps;
  for (int slot = 0; slot < track::kGridSlots; ++slot) {
    const auto holder =
        std::find_if(entrants.begin(), entrants.end(), [&](const Entrant& each) { return each.grid_slot == slot; });
    const int index = holder == entrants.end() ? 0 : static_cast<int>(holder - entrants.begin());
    const Car car = car_at(world.context(index), track.grid()[slot], progress_m, 0.0);
    progress_m = car.progress_m;
    if (holder == entrants.end()) continue;
    cars[index] = car;
    const double planned_mps = world.plan(index).points[car.place.station].speed_mps;
    rolling_mps = std::min(rolling_mps, std::max(kRollingShare * planned_mps, 5.0));
  }
  if (world.setup.start == Start::flying) {
    for (int index = 0; index < std::ssize(cars); ++index) {
      cars[index].body = make_body(world.spec(index), cars[index].body.pose, rolling_mps);
    }
  }
  return cars;
}

// On a short or winding grid, a long car may reach into the next slot. The two pass through each other until clear.
void excuse_overlaps(const World& world, std::vector<Car>& cars) {
  const auto hull = [&](int car) { return car_hull(world.spec(car), cars[car].body.pose); };
  for (int a = 0; a < std::ssize(cars); ++a) {
    for (int b = 0; b < a; ++b) {
      if (cars[b].solid && sweep(hull(a), hull(b), {})) cars[a].solid = false;
    }
  }
}

std::int64_t lights_out_tick(const Setup& setup) {
  if (setup.kind != RunKind::race || setup.start == Start::flying) return 0;
  const int hold_steps = Random(setup.seed).below((kLongestHoldTicks - kShortestHoldTicks) / kTicksPerWholeMs);
  return kStartLights * kTicksPerLight + kShortestHoldTicks + hold_steps * kTicksPerWholeMs;
}

}  // namespace

bool starts_on_the_clock(const Car& car, const CarContext& context, Start start) {
  const track::Track& track = context.track;
  if (context.in_race) return true;
  if (track.closed()) return start == Start::grid && !context.entrant.start_s_m;
  if (track.gates().size() < 2) return true;
  // A stage is timed from its first gate, unless the car already stands beyond it.
  const track::Gate& first = track.gates().front();
  return track.has_road() && car.progress_m > first.s_m.value_or(0.0) - kGateReachM &&
         past_gate_m(first, car.body.pose.position) > 0.0;
}

World make_world(const Setup& setup, const std::shared_ptr<const Plan>& plan) {
  check_setup(setup);
  World world{.setup = setup,
              .equipment = equip(setup, plan),
              .air_kgpm3 = air_density_kgpm3(setup.track->def().altitude_m),
              .start_tick = lights_out_tick(setup)};
  world.cars = world.is_race() ? grid_of_cars(world) : std::vector<Car>(setup.entrants.size());
  if (world.is_race()) excuse_overlaps(world, world.cars);
  for (int index = 0; index < std::ssize(world.cars); ++index) {
    const Entrant& entrant = world.entrant(index);
    Car& car = world.cars[index];
    if (!world.is_race() || entrant.start_pose || entrant.start_s_m) car = lone_car(world.context(index), setup.start);
    if (!entrant.cruise_mps) continue;
    car.body = make_body(world.spec(index), car.body.pose, *entrant.cruise_mps);
    car.phase = Phase::racing;
  }
  begin_upkeep(world);
  if (setup.track->has_road()) world.markers = place_markers(*setup.track, world.plan(world.first_human()));
  return world;
}

}  // namespace ortholap::sim
