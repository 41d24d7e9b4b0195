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
#include "laps/replay.hpp"
#include "sim/driver/key_ramp.hpp"
#include "sim/driver/line_follower.hpp"

namespace {

using namespace ortholap;

// A lopsided figure of eight of about 2 km, with a bridge, fast and slow bends, banking and a changing width.
// No shipped course is used, so that retuning one changes no hash.
std::shared_ptr<const track::Track> golden_track(bool walled) {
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
  def.grid = pose_at(kPoints - 2);
  return std::make_shared<const track::Track>(def);
}

// Follows the line, but in every eighth second holds keys at random, and so runs wide, hits walls and crashes.
class ClumsyDriver {
 public:
  sim::Command tick(const sim::World& world) {
    if (world.tick % 40 == 0) dice_.add_integer(world.tick);
    const std::uint64_t roll = dice_.value() >> 32U;
    const sim::HeldKeys keys{roll % 5 == 0, roll % 5 == 1, roll % 7 != 0, roll % 7 == 0};
    const sim::Car& car = world.cars[sim::kPlayer];
    const sim::Command by_keys = ramp_.tick(keys, car.body.speed_mps());
    if (world.tick / sim::kTicksPerSecond % 8 == 7) return by_keys;
    return sim::follow_line(world.track(), *world.plan, car.body, car.place);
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
    if (world.tick % sim::kTicksPerSecond == 0) hash.add_integer(static_cast<std::int64_t>(sim::state_hash(world)));
  }
  hash.add_integer(static_cast<std::int64_t>(sim::state_hash(world)));
  const sim::Car& player = world.cars[sim::kPlayer];
  std::array<char, 100> line{};
  std::snprintf(line.data(), line.size(), "%-9s %016" PRIx64 "  ticks %" PRId64 ", laps %zu, crashes %d, %.0f m\n",
                name, hash.value(), world.tick, player.timing.laps.size(), player.crashes, player.body.odometer_m);
  return line.data();
}

std::string golden_text() {
  using sim::CarKind;
  const auto open = golden_track(false);
  const auto walled = golden_track(true);
  std::string text = "physics " + std::to_string(laps::kPhysicsVersion) + "\n";
  text += golden_line("lap", {.track = open, .start = sim::Start::flying, .laps = 1}, Driver::autopilot, 120);
  text += golden_line("race", {.track = open, .laps = 2, .rivals = sim::kMaxRivals, .seed = 7}, Driver::autopilot, 240);
  text += golden_line("assisted", {.track = open, .rivals = 3, .assists = sim::Assists::full}, Driver::clumsy, 60);
  text += golden_line("road", {.track = walled, .car = CarKind::road}, Driver::clumsy, 40);
  text += golden_line("kart", {.track = open, .car = CarKind::kart, .limits = sim::Limits::arcade}, Driver::clumsy, 40);
  return text;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string text = golden_text();
  std::fputs(text.c_str(), stdout);
  if (argc < 2) return 0;
  std::ifstream file(argv[1]);
  if (text == std::string(std::istreambuf_iterator<char>(file), {})) return 0;
  std::fprintf(
      stderr,
      "These differ from %s.\nIf the physics were meant to change, raise kPhysicsVersion in src/laps/replay.hpp and "
      "run tools/determinism.sh --renew\n",
      argv[1]);
  return 1;
}
