#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "car/key_driver.hpp"
#include "challenge/link.hpp"
#include "course/site.hpp"
#include "laps/replay/replay.hpp"
#include "support/solo.hpp"

// Laps of the shipped courses, and what is left of them after a link. The tests and the benchmark share these.
namespace ortholap::test {

// The last two are on keys. The clumsy one has no assists, brakes too late, crashes and asks to be put back.
enum class Hands : std::uint8_t { autopilot, assisted, clumsy };
inline constexpr std::array<std::string_view, 3> kHandsNames{"autopilot", "keys with assists", "clumsy keys"};

struct CourseLap {
  laps::Venue venue;
  sim::Setup setup;
  laps::Trace trace;  // as the replay has it
  int crashes = 0;
};

inline CourseLap lap_by(Hands hands, const course::Course& course, const std::string& car,
                        sim::Start start = sim::Start::flying) {
  constexpr int kStuckTicks = 3 * sim::kTicksPerSecond;
  const course::Site site = course::make_site(course);
  CourseLap lap{{course.id, course.name, site.frame.origin(), site.track},
                Solo{.track = site.track,
                     .car = car,
                     .start = start,
                     .assists = hands == Hands::assisted ? sim::Assists::full : sim::Assists::off}};
  sim::Simulation simulation(lap.setup);
  laps::Recorder recorder(lap.venue, simulation.world());
  KeyDriver keys({.brake_at_share = hands == Hands::clumsy ? 0.95 : 0.0});
  const auto driven = [&simulation]() -> const sim::Car& { return simulation.world().cars[kHuman]; };
  for (int lost_ticks = 0; driven().timing.laps.empty() && !recorder.full();) {
    std::optional<sim::Command> command;
    if (hands != Hands::autopilot) command = keys.tick(simulation.world());
    lost_ticks = driven().off_track || driven().wrong_way || driven().body.speed_mps() < 2.0 ? lost_ticks + 1 : 0;
    if (command && lost_ticks % kStuckTicks == kStuckTicks - 1) command->buttons |= sim::Command::recover;
    simulation.tick(command);
    recorder.observe(simulation);
  }
  lap.trace = laps::best_trace(recorder.replay(simulation.world()));
  lap.crashes = driven().crashes;
  return lap;
}

inline std::string word_of(const std::string& query) { return query.substr(query.find("lap=") + 4); }

// At the same moment, every 10 ms.
inline double furthest_apart_m(const laps::Trace& a, const laps::Trace& b) {
  double furthest_m = 0.0;
  for (std::int64_t ms = 0; ms <= a.lap.time_ms; ms += 10) {
    const double time_s = laps::to_seconds(ms);
    furthest_m = std::max(furthest_m, geo::distance(laps::sample_at(a.samples, time_s).pose.position,
                                                    laps::sample_at(b.samples, time_s).pose.position));
  }
  return furthest_m;
}

}  // namespace ortholap::test
