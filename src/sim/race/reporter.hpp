#pragma once

#include <vector>

#include "sim/race/collision.hpp"
#include "sim/race/event.hpp"

namespace ortholap::sim {

// Where one car's events go. It signs them with the car and its place.
struct Reporter {
  std::vector<Event>& events;
  int car = 0;
  geo::Vec2 position;

  void operator()(Event::Kind kind, int number = 0, std::int64_t time_ms = 0) const {
    events.push_back({.kind = kind, .car = car, .number = number, .time_ms = time_ms, .position = position});
  }
  void operator()(Event::Kind kind, const Collision& hit) const {
    events.push_back({.kind = kind, .car = car, .speed_mps = hit.closing_mps, .position = hit.position});
  }
};

}  // namespace ortholap::sim
