#include "sim/race/start.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "sim/race/lap_timer.hpp"
#include "sim/race/markers.hpp"
#include "sim/race/random.hpp"
#include "sim/race/road.hpp"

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

void check_setup(const Setup& setup) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw std::invalid_argument(message);
  };
  require(setup.track != nullptr, "a run needs a track");
  require(setup.laps >= 0, "the number of laps cannot be negative");
  require(setup.rivals >= 0 && setup.rivals <= kMaxRivals, "a race has 0 to 19 rivals");
  require(setup.rivals == 0 || setup.track->has_road(), "rivals need a course with a centreline");
  require(setup.rivals == 0 || !setup.track->gates().empty(), "a race needs a course with a finish line");
  require(setup.difficulty >= 0 && setup.difficulty <= 100, "the difficulty runs from 0 to 100");
  const double cruise_mps = setup.cruise_mps.value_or(0.0);
  require(cruise_mps >= 0.0 && cruise_mps <= kFastestCruiseMps, "the cruising speed runs from 0 to 10,800 km/h");
  const geo::Pose pose = setup.start_pose.value_or(geo::Pose{});
  require(geo::length(pose.position) < kFurthestStartM && std::isfinite(geo::length(pose.forward)),
          "the starting place is not on Earth");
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

Car car_at(const World& world, geo::Pose pose, double progress_m, double speed_mps) {
  Car car{.body = make_body(world.plan->car, pose, speed_mps), .progress_m = progress_m};
  if (world.track().has_road()) settle_on_road(car, world);
  car.on_track_progress_m = car.best_progress_m = car.progress_m;
  car.phase = world.start_tick > 0 ? Phase::on_grid : Phase::racing;
  car.timing = timing_from_line(world.track());
  return car;
}

// On the racing line, at the plan's speed.
Car flying_car(const World& world) {
  const track::Track& track = world.track();
  const bool stage = !track.closed();
  const double line_m = stage && !track.gates().empty() ? track.gates().front().s_m.value_or(0.0) : 0.0;
  int station = static_cast<int>(line_m / track.spacing_m());
  const double start_s = ideal_time_s(world, line_m) - kRunUpS;
  while (ideal_time_s(world, station * track.spacing_m()) > start_s && !(stage && station == 0)) --station;
  const PlanPoint& point = world.plan->points[track.wrap_index(station)];
  // A stage may begin at its first gate, with no road to run up on.
  const geo::Vec2 run_up = point.forward * (stage && station == 0 ? point.speed_mps * kRunUpS : 0.0);
  Car car = car_at(world, {point.position - run_up, point.forward}, station * track.spacing_m(), point.speed_mps);
  car.body.yaw_rate_radps = point.speed_mps * point.curvature_per_m;
  return car;
}

// Alone, or wherever the setup says.
Car lone_car(const World& world) {
  const track::Track& track = world.track();
  const bool flying = world.setup.start == Start::flying;
  geo::Pose pose = world.setup.start_pose.value_or(track.grid().front());
  if (world.setup.start_pose) pose.forward = geo::unit(pose.forward);
  if (!track.has_road()) {
    if (flying && !world.setup.start_pose && !track.gates().empty()) {
      const track::Gate& line = track.closed() ? track.gates().back() : track.gates().front();
      pose.forward = geo::unit(geo::left_of(line.right - line.left));
      pose.position = geo::mix(line.left, line.right, 0.5) - pose.forward * (kRollingMps * kRunUpS);
    }
    return car_at(world, pose, 0.0, flying ? kRollingMps : 0.0);
  }
  if (flying && !world.setup.start_pose) return flying_car(world);
  const double s_m = s_of_m(track, pose);
  const bool awaits_finish = flying && track.closed() && !world.is_race();
  return car_at(world, pose, awaits_finish ? s_m - track.length_m() : starting_progress_m(track, s_m),
                flying ? kRollingMps : 0.0);
}

// Rival 1 is on pole, and the player last. Progress is counted back from pole, slot by slot, so that every car drives
// the same laps wherever the finish line cuts the grid.
std::vector<Car> grid_of_cars(const World& world) {
  const track::Track& track = world.track();
  const int count = world.setup.rivals + 1;
  std::vector<Car> cars(count);
  double progress_m = starting_progress_m(track, s_of_m(track, track.grid().front()));
  double rolling_mps = kRollingMps;
  for (int slot = 0; slot < count; ++slot) {
    Car& car = cars[(slot + 1) % count];
    car = car_at(world, track.grid()[slot], progress_m, 0.0);
    progress_m = car.progress_m;
    rolling_mps = std::min(rolling_mps, std::max(kRollingShare * world.plan->points[car.place.station].speed_mps, 5.0));
  }
  if (world.setup.start == Start::flying) {
    for (Car& car : cars) car.body = make_body(world.plan->car, car.body.pose, rolling_mps);
  }
  if (world.setup.start_pose) cars[kPlayer] = lone_car(world);
  return cars;
}

std::int64_t lights_out_tick(const Setup& setup) {
  if (setup.rivals == 0 || setup.start == Start::flying) return 0;
  const int hold_steps = Random(setup.seed).below((kLongestHoldTicks - kShortestHoldTicks) / kTicksPerWholeMs);
  return kStartLights * kTicksPerLight + kShortestHoldTicks + hold_steps * kTicksPerWholeMs;
}

}  // namespace

bool starts_on_the_clock(const World& world) {
  const track::Track& track = world.track();
  if (world.is_race()) return true;
  if (track.closed()) return world.setup.start == Start::grid;
  if (track.gates().size() < 2) return true;
  // A stage is timed from its first gate, unless the car already stands beyond it.
  const track::Gate& first = track.gates().front();
  const Car& car = world.cars[kPlayer];
  return track.has_road() && car.progress_m > first.s_m.value_or(0.0) - kGateReachM &&
         past_gate_m(first, car.body.pose.position) > 0.0;
}

World make_world(const Setup& setup, std::shared_ptr<const Plan> plan) {
  check_setup(setup);
  if (!plan) plan = std::make_shared<const Plan>(make_plan(*setup.track, car_spec(setup.car)));
  if (plan->car.kind != setup.car || plan->points.size() != setup.track->stations().size()) {
    throw std::invalid_argument("the plan was made for another car or track");
  }
  World world{.setup = setup, .plan = std::move(plan), .start_tick = lights_out_tick(setup)};
  world.cars = world.is_race() ? grid_of_cars(world) : std::vector{lone_car(world)};
  if (setup.cruise_mps) {
    Car& player = world.cars[kPlayer];
    player.body = make_body(world.plan->car, player.body.pose, *setup.cruise_mps);
    player.phase = Phase::racing;
  }
  if (setup.track->has_road()) world.markers = place_markers(*setup.track, *world.plan);
  return world;
}

}  // namespace ortholap::sim
