// Prints the hashes of a few fixed runs. Given a file, fails unless it holds the same text.
// It needs only geo's exact maths, track and sim, so that tools/determinism.sh can build it with every compiler.

#include <array>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>

#include "geo/exact_math.hpp"
#include "geo/state_hash.hpp"
#include "geo/units.hpp"
#include "laps/replay/replay.hpp"
#include "sim/driver/key_ramp.hpp"
#include "sim/driver/line_follower.hpp"

namespace {

using namespace ortholap;

// A lopsided figure of eight of about 2 km, with a bridge, fast and slow bends, banking and a changing width.
// No shipped course is used, so that retuning one changes no hash.
std::shared_ptr<const track::Track> golden_track(bool walled, bool hilly = false) {
  constexpr int kPoints = 300;
  track::TrackDef def{.walled = walled, .altitude_m = 500.0};
  for (int i = 0; i < kPoints; ++i) {
    using geo::exact::cos;
    using geo::exact::sin;
    const double angle = 2.0 * geo::kPi * i / kPoints + 0.35;
    def.road.push_back(
        {.position = {380.0 * sin(angle) + 50.0 * cos(2.0 * angle), 120.0 * sin(2.0 * angle) + 14.0 * sin(7.0 * angle)},
         .left_m = 6.5 + sin(3.0 * angle),
         .right_m = 6.0,
         .banking_deg = 2.0 + 2.0 * sin(angle)});
  }
  const auto pose_at = [&](int i) {
    return geo::Pose{def.road[i].position, geo::unit(def.road[i + 1].position - def.road[i].position)};
  };
  for (const int i : {kPoints / 3, 2 * kPoints / 3, 0}) {
    const geo::Pose pose = pose_at(i);
    const geo::Vec2 to_left = geo::left_of(pose.forward) * 8.0;
    def.gates.push_back({"line", pose.position + to_left, pose.position - to_left});
  }
  if (hilly) {
    for (int knot = 0; knot < 16; ++knot)
      def.heights.push_back({125.0 * knot, 500.0 + 6.0 * geo::exact::sin(1.2 * knot)});
    def.barriers = true;
  }
  def.grid = pose_at(kPoints - 2);
  return std::make_shared<const track::Track>(def);
}

// Anticlockwise, with straights that have room for a pit lane.
std::shared_ptr<const track::Track> golden_oval() {
  constexpr int kPoints = 240;
  track::TrackDef def{.pit_lane = track::PitLaneDef{}};
  for (int i = 0; i < kPoints; ++i) {
    const geo::Vec2 round = geo::exact::turn(2.0 * geo::kPi * i / kPoints);
    def.road.push_back({.position = {500.0 * round.y, -110.0 * round.x}});
  }
  def.gates.push_back({"line", {0.0, -102.0}, {0.0, -118.0}});
  def.grid = {{-10.0, -110.0}, {1.0, 0.0}};
  return std::make_shared<const track::Track>(def);
}

// Follows the line, but in every eighth second holds keys at random, and so runs wide, hits walls and crashes.
class ClumsyDriver {
 public:
  sim::Command tick(const sim::World& world) {
    if (world.tick % 40 == 0) dice_.add_integer(world.tick);
    const std::uint64_t roll = dice_.value() >> 32U;
    const sim::HeldKeys keys{roll % 5 == 0, roll % 5 == 1, roll % 7 != 0, roll % 7 == 0};
    const sim::Car& car = world.cars.front();
    const sim::Command by_keys = ramp_.tick(keys, car.body.speed_mps());
    if (world.tick / sim::kTicksPerSecond % 8 == 7) return by_keys;
    return sim::follow_line(world.context(0), car.body, car.place);
  }

 private:
  geo::StateHash dice_;
  sim::KeyRamp ramp_;
};

enum class Driver { autopilot, clumsy };

std::string golden_line(const char* name, const sim::Setup& setup, Driver driver, int seconds) {
  sim::Simulation simulation(setup);
  const sim::World& world = simulation.world();
  ClumsyDriver clumsy;
  geo::StateHash hash;
  while (world.tick < seconds * sim::kTicksPerSecond && !sim::is_over(world)) {
    simulation.tick(driver == Driver::clumsy ? std::optional(clumsy.tick(world)) : std::nullopt);
    if (world.tick % sim::kTicksPerSecond == 0)
      hash.add_integer(static_cast<std::int64_t>(sim::state_hash(simulation)));
  }
  hash.add_integer(static_cast<std::int64_t>(sim::state_hash(simulation)));
  const sim::Car& player = world.cars.front();
  std::array<char, 100> line{};
  std::snprintf(line.data(), line.size(), "%-9s %016" PRIx64 "  ticks %" PRId64 ", laps %zu, crashes %d, %.0f m\n",
                name, hash.value(), world.tick, player.timing.laps.size(), player.crashes, player.body.odometer_m);
  return line.data();
}

// No shipped car is used either, for the same reason.
sim::CarPtr golden_car(sim::BodyStyle style) {
  sim::CarSpec car{.style = style,
                   .mass_kg = 805.0,
                   .length_m = 5.6,
                   .width_m = 2.0,
                   .wheelbase_m = 3.6,
                   .min_turn_radius_m = 5.5,
                   .power_kw = 574.2,
                   .gear_count = 8,
                   .idle_rpm = 4000.0,
                   .max_rpm = 12500.0,
                   .gear_top_kmh = {118.0, 150.0, 181.0, 212.0, 244.0, 277.0, 313.0, 365.0},
                   .tyres = {1.922, 0.07624, 0.9722, 0.6338, 0.6719, 0.04837, 0.015},
                   .aero = {4.431, 5.636, 1.031, 0.1352, 0.1495}};
  if (style == sim::BodyStyle::f1_2026) {
    car.power_kw = 350.0;
    car.full_power_air_kgpm3 = 1.2;
    car.aero.active_wings = true;
    car.hybrid = {.motor_kw = 320.0, .battery_mj = 2.0, .clipping_kw = 250.0, .part_throttle_share = 0.3};
  } else if (style == sim::BodyStyle::road) {
    car = {.style = style,
           .mass_kg = 1400.0,
           .length_m = 4.3,
           .width_m = 1.8,
           .wheelbase_m = 2.6,
           .min_turn_radius_m = 4.5,
           .power_kw = 160.0,
           .gear_count = 6,
           .idle_rpm = 900.0,
           .max_rpm = 6800.0,
           .gear_top_kmh = {55.0, 90.0, 128.0, 168.0, 210.0, 260.0},
           .tyres = {.friction = 1.05, .traction_share = 0.52, .slip_angle_rad = 0.08, .rolling_resistance = 0.012},
           .aero = {.body_drag_area_m2 = 0.72}};
  } else if (style == sim::BodyStyle::kart) {
    car = {.style = style,
           .mass_kg = 175.0,
           .length_m = 1.9,
           .width_m = 1.4,
           .wheelbase_m = 1.05,
           .min_turn_radius_m = 2.5,
           .power_kw = 30.0,
           .gear_count = 6,
           .idle_rpm = 3000.0,
           .max_rpm = 14000.0,
           .gear_top_kmh = {55.0, 72.0, 89.0, 106.0, 124.0, 145.0},
           .tyres = {.friction = 1.8, .braking_share = 0.75, .slip_angle_rad = 0.08, .rolling_resistance = 0.02},
           .aero = {.body_drag_area_m2 = 0.7}};
  }
  return std::make_shared<const sim::CarSpec>(car);
}

std::string golden_text() {
  const auto open = golden_track(false);
  const auto walled = golden_track(true);
  const sim::Entrant f1{.car = golden_car(sim::BodyStyle::f1)};
  const sim::Entrant helped{.car = f1.car, .assists = sim::Assists::full};
  const sim::Entrant road{.car = golden_car(sim::BodyStyle::road)};
  const sim::Entrant kart{.car = golden_car(sim::BodyStyle::kart)};
  constexpr sim::RunKind kRace = sim::RunKind::race;
  std::string text = "physics " + std::to_string(laps::kPhysicsVersion) + "\n";
  text += golden_line("lap", {.track = open, .entrants = {f1}, .start = sim::Start::flying, .laps = 1},
                      Driver::autopilot, 120);
  text += golden_line(
      "race", {.track = open, .kind = kRace, .entrants = behind_rivals(f1, sim::kMaxRivals), .laps = 2, .seed = 7},
      Driver::autopilot, 240);
  text +=
      golden_line("assisted", {.track = open, .kind = kRace, .entrants = behind_rivals(helped, 3)}, Driver::clumsy, 60);
  text += golden_line("road", {.track = walled, .entrants = {road}}, Driver::clumsy, 40);
  text += golden_line("kart", {.track = open, .entrants = {kart}, .limits = sim::Limits::arcade}, Driver::clumsy, 40);
  std::vector<sim::Entrant> mixed = sim::behind_rivals({.car = golden_car(sim::BodyStyle::f1_2026)}, 5);
  mixed[1].car = road.car;
  text +=
      golden_line("hybrid", {.track = golden_track(false, true), .kind = kRace, .entrants = mixed}, Driver::clumsy, 60);
  text += golden_line("stops",
                      {.track = golden_oval(),
                       .kind = kRace,
                       .entrants = behind_rivals(f1, 3),
                       .laps = 5,
                       .seed = 3,
                       .weather = sim::Weather::changing,
                       .wear = 60.0},
                      Driver::autopilot, 300);
  return text;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string text = golden_text();
  std::fputs(text.c_str(), stdout);
  if (argc < 2) return 0;
  std::ifstream file(argv[1]);
  if (text == std::string(std::istreambuf_iterator<char>(file), {})) return 0;
  std::fprintf(stderr,
               "These differ from %s.\nIf the physics were meant to change, raise kPhysicsVersion in "
               "src/laps/replay/replay.hpp and "
               "run tools/determinism.sh --renew\n",
               argv[1]);
  return 1;
}
