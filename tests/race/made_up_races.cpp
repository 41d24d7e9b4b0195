#include "race/made_up_races.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "geo/exact_math.hpp"
#include "geo/units.hpp"
#include "sim/race/random.hpp"
#include "sim/race/simulation.hpp"
#include "support/solo.hpp"

namespace ortholap::test {
namespace {

using geo::Vec2;

constexpr int kOutlinePoints = 2000;
constexpr double kLeastRadiusM = 2.2;

// A circle with three ripples on it, squashed.
std::vector<Vec2> random_outline(sim::Random& random) {
  const auto mostly_small = [&] {
    const double share = random.between(0.0, 1.0);
    return share * share;
  };
  const double radius_m = 18.0 + 130.0 * mostly_small();
  const double squash = 0.1 + 0.9 * mostly_small();
  std::array<Vec2, 3> ripples;  // the depth and the phase
  for (Vec2& ripple : ripples) ripple = {random.between(0.0, 0.22), random.between(0.0, 2.0 * geo::kPi)};
  const int lobes = 2 + random.below(3);
  const double way = random.below(2) == 0 ? 1.0 : -1.0;
  std::vector<Vec2> outline;
  for (int i = 0; i < kOutlinePoints; ++i) {
    const double angle_rad = 2.0 * geo::kPi * i / kOutlinePoints;
    double reach = 1.0;
    for (int n = 0; n < 3; ++n) reach += ripples[n].x * geo::exact::turn((lobes + n) * angle_rad + ripples[n].y).x;
    const Vec2 point = geo::exact::turn(way * angle_rad) * (reach * radius_m);
    outline.push_back({point.x, point.y * squash});
  }
  std::rotate(outline.begin(), outline.begin() + random.below(kOutlinePoints), outline.end());
  return outline;
}

// No road runs over another, and no bend is too tight for every car.
bool is_legal(const std::vector<track::RoadPoint>& road, double width_m) {
  const int count = static_cast<int>(road.size());
  for (int i = 0; i < count; ++i) {
    const Vec2 in = road[i].position - road[(i + count - 1) % count].position;
    const Vec2 out = road[(i + 1) % count].position - road[i].position;
    if (geo::distance(geo::unit(in), geo::unit(out)) * kLeastRadiusM > geo::length(in)) return false;
    const int apart = static_cast<int>(width_m) + 2;
    for (int j = i + apart; j < std::min(count, count + i - apart); ++j) {
      if (geo::distance(road[i].position, road[j].position) < width_m + 1.0) return false;
    }
  }
  return count > 55;
}

}  // namespace

track::TrackDef random_course(std::uint64_t seed) {
  sim::Random random(sim::Random(seed).next());
  const double most_m = 3.0 + 2.0 * random.below(4);
  const double width_m = random.between(3.0, most_m);
  track::TrackDef def{.closed = random.below(4) > 0, .walled = random.below(2) == 0};
  def.barriers = !def.walled && random.below(2) == 0;
  while (def.road.empty() || !is_legal(def.road, width_m)) {
    def.road.clear();
    const std::vector<Vec2> outline = random_outline(random);
    for (const Vec2 point : outline) {
      const bool clear_of_ends = def.road.empty() || (geo::distance(point, def.road.back().position) >= 2.0 &&
                                                      geo::distance(point, outline.front()) >= 2.0);
      if (clear_of_ends) def.road.push_back({point, width_m / 2.0, width_m / 2.0});
    }
  }
  const int count = static_cast<int>(def.road.size());
  const auto pose_at = [&](int index) {
    const Vec2 position = def.road[index].position;
    return geo::Pose{position, geo::unit(def.road[index + 1].position - position)};
  };
  def.grid = pose_at(def.closed ? count - 4 : 1);
  const std::vector<int> gates =
      def.closed ? std::vector{count / 3, 2 * count / 3, 0} : std::vector{3, count / 3, 2 * count / 3, count - 12};
  for (const int index : gates) {
    const geo::Pose pose = pose_at(index);
    const Vec2 to_left = geo::left_of(pose.forward) * (width_m / 2.0);
    def.gates.push_back({"line", pose.position + to_left, pose.position - to_left});
  }
  if (!def.closed) def.road.resize(count - 6);
  return def;
}

sim::Setup random_race(std::uint64_t seed) {
  sim::Random random(~seed);
  return Solo{.track = std::make_shared<const track::Track>(random_course(seed)),
              .car = cars::shipped_cars()[seed % cars::shipped_cars().size()]->id,
              .start = random.below(5) == 0 ? sim::Start::flying : sim::Start::grid,
              .limits = random.below(3) > 0 ? sim::Limits::track : static_cast<sim::Limits>(1 + random.below(2)),
              .laps = 2,
              .rivals = random.below(2) == 0 ? sim::kMaxRivals : 1 + random.below(sim::kMaxRivals),
              .seed = seed,
              .difficulty = random.below(101)};
}

sim::Setup close_pair(const std::shared_ptr<const track::Track>& track, double edge, std::uint64_t seed) {
  constexpr double kFieldSpread = 0.03;
  constexpr double kApartM = 40.0;
  sim::Setup setup = Solo{.track = track, .start = sim::Start::flying, .rivals = 1, .seed = seed, .difficulty = 100};
  for (int car = 0; car < 2; ++car) {
    sim::Entrant& entrant = setup.entrants[car];
    entrant.driver = sim::Driver::ai;
    entrant.character = {.pace = car == 0 ? 1.0 - edge / kFieldSpread : 1.0};
    entrant.start_s_m = -kApartM * (car + 1);
  }
  return setup;
}

bool gets_by(const sim::Setup& pair, int laps) {
  sim::Simulation simulation(pair);
  const std::vector<sim::Car>& cars = simulation.world().cars;
  while (std::max(cars[0].progress_m, cars[1].progress_m) < laps * pair.track->length_m())
    simulation.tick(std::nullopt);
  return cars[1].progress_m > cars[0].progress_m;
}

}  // namespace ortholap::test
