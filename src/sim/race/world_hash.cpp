#include "sim/race/hashing.hpp"
#include "sim/race/world.hpp"

namespace ortholap::sim {

void hash_fields(Hasher& hash, const geo::Pose& whole) {
  const auto& [position, forward] = whole;
  hash(position, forward);
}

void hash_fields(Hasher& hash, const track::Place& whole) {
  const auto& [station, s_m, offset_m] = whole;
  hash(station, s_m, offset_m);
}

void hash_fields(Hasher& hash, const Battery& whole) {
  const auto& [charge, recharged, flow, overtake] = whole;
  hash(charge, recharged, flow, overtake);
}

void hash_fields(Hasher& hash, const Body& whole) {
  const auto& [pose, velocity, yaw_rate, steer, gear, rpm, throttle, brake, drs_open, grip_used, odometer, battery] =
      whole;
  hash(pose, velocity, yaw_rate, steer, gear, rpm, throttle, brake, drs_open, grip_used, odometer, battery);
}

void hash_fields(Hasher& hash, const Lap& whole) {
  const auto& [start, time, sectors, void_reason, from_rest, rewound, through_pits] = whole;
  hash(start, time, sectors, void_reason, from_rest, rewound, through_pits);
}

void hash_fields(Hasher& hash, const Timing& whole) {
  const auto& [running, current, laps, next_gate, lap_start] = whole;
  hash(running, current, laps, next_gate, lap_start);
}

void hash_fields(Hasher& hash, const Penalty& whole) {
  const auto& [foul, seconds, other, tick] = whole;
  hash(foul, seconds, other, tick);
}

void hash_fields(Hasher& hash, const Battle& whole) {
  const auto& [tow, drs_earned, blue_flag, contact_ticks, shoved_car, shove_ticks] = whole;
  hash(tow, drs_earned, blue_flag, contact_ticks, shoved_car, shove_ticks);
}

void hash_fields(Hasher& hash, const Stint& whole) {
  const auto& [compound, from_lap, from_tick] = whole;
  hash(compound, from_lap, from_tick);
}

void hash_fields(Hasher& hash, const Upkeep& whole) {
  const auto& [stints, worn, fuel, tyre_work, call, call_due, stage, route_point, service_ticks, stopped_tick] = whole;
  hash(stints, worn, fuel, tyre_work, call, call_due, stage, route_point, service_ticks, stopped_tick);
}

void hash_fields(Hasher& hash, const Handling& whole) {
  const auto& [grip, lightness, downforce] = whole;
  hash(grip, lightness, downforce);
}

void hash_fields(Hasher& hash, const Car& whole) {
  const auto& [body, phase, phase_ticks, place, pit_place, level, left_surface, right_surface, height, tumble,
               wrong_way, timing, progress, crashes, finish, retired, solid, shield_ticks, off_track, off_track_ticks,
               on_track_progress, owed, offence, overtake_ticks, best_progress, stalled_ticks, battle, penalties,
               damage, upkeep, handling] = whole;
  hash(body, phase, phase_ticks, place, pit_place, level, left_surface, right_surface, height, tumble, wrong_way,
       timing, progress, crashes, finish, retired, solid, shield_ticks, off_track, off_track_ticks, on_track_progress,
       owed, offence, overtake_ticks, best_progress, stalled_ticks, battle, penalties, damage, upkeep, handling);
}

void hash_fields(Hasher& hash, const Marker& whole) {
  const auto& [id, kind, pose, level, label, hits, rest_ticks] = whole;
  hash(id, kind, pose, level, label, hits, rest_ticks);
}

void hash_fields(Hasher& hash, const Collision& whole) {
  const auto& [car, with, other, position, normal, closing, kick, at_fault] = whole;
  hash(car, with, other, position, normal, closing, kick, at_fault);
}

void hash_fields(Hasher& hash, const FrontMark& whole) {
  const auto& [progress, tick] = whole;
  hash(progress, tick);
}

std::uint64_t state_hash(const World& world) {
  // No tick changes the first three, and the sky follows from them and the tick.
  const auto& [setup, equipment, air, tick, start_tick, lights, cars, markers, collisions, front, sky] = world;
  Hasher hash;
  hash(tick, start_tick, lights, cars, markers, collisions, front);
  return hash.value();
}

}  // namespace ortholap::sim
