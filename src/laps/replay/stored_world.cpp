#include "laps/replay/stored_world.hpp"

#include <algorithm>
#include <array>

#include "sim/car/forces.hpp"
#include "sim/race/markers.hpp"
#include "sim/upkeep/weather.hpp"

namespace ortholap::laps {
namespace {

sim::Body stored_body(const Replay& replay, int car, const sim::World& world) {
  const std::int64_t after = replay.cars[car].index_at(world.tick);
  const std::array<Sample, 2> around{stored_sample(replay, car, std::max<std::int64_t>(after - 1, 0)),
                                     stored_sample(replay, car, after)};
  const Sample sample = sample_at(around, world.seconds());
  sim::Body body = sim::make_body(world.spec(car), sample.pose, std::max(sample.speed_mps, 0.0));
  body.throttle = std::min(sample.throttle, 1.0);
  body.brake = std::min(sample.brake, 1.0);
  body.gear = std::clamp(sample.gear, -1, world.spec(car).gear_count);
  body.odometer_m = sample.distance_m;
  return body;
}

// The timing as it stood at that time.
sim::Timing timing_at(const sim::Timing& at_end, std::int64_t now_ms) {
  const auto present = std::find_if(at_end.laps.begin(), at_end.laps.end(),
                                    [&](const sim::Lap& lap) { return lap.start_ms + lap.time_ms > now_ms; });
  sim::Timing timing;
  timing.laps.assign(at_end.laps.begin(), present);
  const bool last = present == at_end.laps.end();
  const sim::Lap& lap = last ? at_end.current : *present;
  timing.running = (!last || at_end.running) && lap.start_ms <= now_ms;
  timing.current = {.start_ms = lap.start_ms, .from_rest = lap.from_rest};
  std::int64_t split_ms = lap.start_ms;
  for (const std::int64_t sector_ms : lap.sectors_ms) {
    split_ms += sector_ms;
    if (split_ms <= now_ms) timing.current.sectors_ms.push_back(sector_ms);
  }
  return timing;
}

void add_timing_events(const sim::Timing& before, const sim::Car& car, int index, std::vector<sim::Event>& events) {
  using Kind = sim::Event::Kind;
  const auto add = [&](Kind kind, std::size_t number, std::int64_t time_ms) {
    events.push_back({.kind = kind,
                      .car = index,
                      .number = static_cast<int>(number),
                      .time_ms = time_ms,
                      .position = car.body.pose.position});
  };
  const bool lap_done = car.timing.laps.size() > before.laps.size();
  const sim::Lap& lap = lap_done ? car.timing.laps.back() : car.timing.current;
  for (std::size_t i = before.current.sectors_ms.size(); i < lap.sectors_ms.size(); ++i) {
    add(Kind::sector_done, i, lap.sectors_ms[i]);
  }
  if (lap_done) add(Kind::lap_done, 0, lap.time_ms);
  if (car.timing.running && (lap_done || !before.running)) add(Kind::lap_started, 0, 0);
}

void put_on_road(const sim::World& world, bool jumped, const sim::Plan& plan, sim::Car& car) {
  const track::Track& track = world.track();
  const double lap_s = world.seconds() - car.timing.current.start_ms / 1000.0;
  const bool early_in_lap =
      car.timing.current.sectors_ms.empty() && (!car.timing.running || lap_s < 0.4 * plan.lap_time_s);
  const geo::Pose& pose = car.body.pose;
  car.place =
      jumped ? track.locate_anywhere(pose.position, pose.forward) : track.locate(pose.position, car.place.station);
  car.level = track.station(car.place.station).level;
  car.left_surface = car.right_surface = track.surface_at(car.place);
  // Early in its lap, a car near the line is at the start of the lap and not at its end.
  const double s_m = early_in_lap ? track.ahead_m(0.0, car.place.s_m) : car.place.s_m;
  car.timing.lap_start_m = track.closed() ? static_cast<double>(car.timing.laps.size()) * track.length_m() : 0.0;
  car.progress_m = car.timing.lap_start_m + s_m;
}

// The gaps in the standings are read from where the leader has been. This goes back along its poses to the last car,
// or for two laps, beyond which a gap is shown in laps.
void retrace_front(const Replay& replay, sim::World& world) {
  const auto [last, leader] = std::minmax_element(
      world.cars.begin(), world.cars.end(), [](const auto& a, const auto& b) { return a.progress_m < b.progress_m; });
  const int car = static_cast<int>(leader - world.cars.begin());
  const CarLog& log = replay.cars[car];
  track::Place place = leader->place;
  double progress_m = leader->progress_m;
  world.front = {{progress_m, world.tick}};
  const double back_to_m = std::max(last->progress_m, progress_m - 2.0 * world.track().length_m());
  for (std::int64_t index = log.index_at(world.tick) - 1; index >= 0 && progress_m > back_to_m; --index) {
    const track::Place before = world.track().locate(stored_sample(replay, car, index).pose.position, place.station);
    progress_m -= world.track().ahead_m(before.s_m, place.s_m);
    place = before;
    if (progress_m < world.front.back().progress_m) world.front.push_back({progress_m, index * log.ticks_per_pose});
  }
  std::reverse(world.front.begin(), world.front.end());
}

// In a race, every car's first lap begins as the lights go out.
std::int64_t stored_start_tick(const Replay& replay) {
  const sim::Timing& timing = replay.cars.front().timing;
  if (timing.laps.empty() && !timing.running) return replay.ticks() + 1;
  return (timing.laps.empty() ? timing.current : timing.laps.front()).start_ms * sim::kTicksPerSecond / 1000;
}

// Format 1 stored no finish, and then only a car that went the whole distance is known to have one.
std::optional<std::int64_t> finish_so_far(const CarLog& log, const sim::Timing& timing, int total_laps) {
  if (timing.laps.size() < log.timing.laps.size()) return std::nullopt;
  if (log.finish_ms || total_laps == 0 || std::ssize(timing.laps) < total_laps) return log.finish_ms;
  std::int64_t finish_ms = 0;
  for (const sim::Lap& lap : timing.laps) finish_ms += lap.time_ms;
  return finish_ms;
}

}  // namespace

sim::World make_stored_world(const Replay& replay) {
  const track::Track& track = *replay.venue.track;
  sim::World world{.setup = replay.setup, .air_kgpm3 = sim::air_density_kgpm3(track.def().altitude_m)};
  if (!track.has_road()) world.setup.kind = sim::RunKind::time_trial;
  for (const sim::Entrant& entrant : replay.setup.entrants) {
    const auto same = std::find_if(world.equipment.begin(), world.equipment.end(),
                                   [&](const sim::Equipment& each) { return each.spec == entrant.car; });
    world.equipment.push_back(
        same != world.equipment.end()
            ? *same
            : sim::Equipment{entrant.car, std::make_shared<const sim::Plan>(sim::make_plan(track, *entrant.car))});
  }
  world.cars.resize(replay.cars.size());
  if (track.has_road()) world.markers = sim::place_markers(track, world.plan(world.first_human()));
  if (world.is_race()) world.start_tick = stored_start_tick(replay);
  std::vector<sim::Event> no_events;
  show_stored(replay, 0, world, no_events);
  return world;
}

void show_stored(const Replay& replay, std::int64_t tick, sim::World& world, std::vector<sim::Event>& events) {
  const bool jumped = tick != world.tick + 1;
  world.tick = tick;
  world.lights = 0;
  world.sky = sim::sky_at(world.setup, world.seconds());
  for (int i = 0; i < std::ssize(world.cars); ++i) {
    sim::Car& car = world.cars[i];
    const sim::Timing before = std::move(car.timing);
    car.body = stored_body(replay, i, world);
    car.timing = timing_at(replay.cars[i].timing, to_ms(world.seconds()));
    car.phase = tick < world.start_tick ? sim::Phase::on_grid : sim::Phase::racing;
    car.finish_ms = finish_so_far(replay.cars[i], car.timing, world.total_laps());
    const std::vector<sim::Stint>& stints = replay.cars[i].stints;
    car.upkeep.stints.assign(stints.begin(),
                             std::find_if(stints.begin() + 1, stints.end(),
                                          [&](const sim::Stint& stint) { return stint.from_tick >= tick; }));
    car.crashes = tick == replay.ticks() ? replay.cars[i].crashes : 0;
    if (world.track().has_road()) put_on_road(world, jumped, world.plan(i), car);
    if (!jumped) add_timing_events(before, car, i, events);
  }
  if (world.is_race() && (jumped || tick % sim::kTicksPerSecond == 0)) retrace_front(replay, world);
}

}  // namespace ortholap::laps
