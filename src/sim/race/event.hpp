#pragma once

#include <cstdint>

#include "geo/vec2.hpp"

namespace ortholap::sim {

enum class Foul : std::uint8_t { collision, jump_start };

// Something that happened during a tick, for the view, the sound and the recorder.
struct Event {
  enum class Kind : std::uint8_t {
    light_on,    // number: how many start lights now burn
    lights_out,  // the start
    lap_started,
    sector_done,  // number: the sector, from 0; time_ms: its time
    lap_done,     // the lap is the last of the car's laps; time_ms: its time
    lap_voided,   // number: the VoidReason
    shifted,      // number: the new gear
    touched,      // another car; speed_mps: the closing speed, as for the next three
    hit_wall,
    hit_marker,  // number: the marker's id
    crashed,     // spun or thrown off
    rejoined,
    finished,      // took the chequered flag; number: the position
    remove_me,     // number: the marker's id
    pit_stopped,   // it has come to rest in its box
    pit_released,  // number: the Compound that it leaves on; time_ms: how long it stood
    penalised,     // number: the Foul; time_ms: the penalty
    damaged,
  };

  Kind kind = Kind::light_on;
  int car = -1;  // the index in World::cars, or -1
  int number = 0;
  std::int64_t time_ms = 0;
  double speed_mps = 0.0;
  geo::Vec2 position;
  int other = -1;  // the car that a penalised one hit, or -1
};

}  // namespace ortholap::sim
