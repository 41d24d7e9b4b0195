#include "geo/state_hash.hpp"
#include "sim/race/world.hpp"

namespace ortholap::sim {
namespace {

void add_integers(geo::StateHash& hash, std::initializer_list<std::int64_t> numbers) {
  for (const std::int64_t number : numbers) hash.add_integer(number);
}

void add_lap(geo::StateHash& hash, const Lap& lap) {
  add_integers(hash, {lap.start_ms, lap.time_ms, static_cast<int>(lap.void_reason)});
  for (const std::int64_t sector_ms : lap.sectors_ms) hash.add_integer(sector_ms);
}

void add_car(geo::StateHash& hash, const Car& car) {
  const Body& body = car.body;
  for (const geo::Vec2 vector : {body.pose.position, body.pose.forward, body.velocity_mps}) hash.add(vector);
  for (const double number : {body.yaw_rate_radps, body.steer_rad, body.rpm, body.odometer_m, car.progress_m,
                              car.on_track_progress_m, car.owed_s}) {
    hash.add(number);
  }
  add_integers(hash, {body.gear, static_cast<int>(car.phase), car.phase_ticks, car.crashes, car.shield_ticks,
                      car.stalled_ticks, car.finish_ms.value_or(-1), car.timing.next_gate});
  add_lap(hash, car.timing.current);
  for (const Lap& lap : car.timing.laps) add_lap(hash, lap);
}

}  // namespace

std::uint64_t state_hash(const World& world) {
  geo::StateHash hash;
  add_integers(hash, {world.tick, world.start_tick});
  for (const Car& car : world.cars) add_car(hash, car);
  for (const Marker& marker : world.markers) add_integers(hash, {marker.id, marker.hits});
  return hash.value();
}

}  // namespace ortholap::sim
