#pragma once

#include "sim/race/hashing.hpp"
#include "sim/rivals/lanes.hpp"
#include "sim/rivals/temperament.hpp"
#include "sim/rivals/traffic.hpp"

namespace ortholap::sim {

// A rival, or a human's autopilot. It sees the world and answers with a Command, as a player does.
class AiDriver {
 public:
  // The autopilot's pace is 1; a rival's comes from the difficulty and its character.
  AiDriver(const Setup& setup, int car);

  // `lanes` is null where cars pass through each other, and `traffic` is then not read.
  Command drive(const World& world, const Lanes* lanes, const Traffic& traffic);

  // What the others know of this driver before the start.
  RoadUser reputation() const { return {.pace = autopilot_ ? std::nullopt : std::optional(pace_), .attack = attack_}; }

  friend void hash_fields(Hasher& hash, const AiDriver& whole);

 private:
  AiDriver(const Setup& setup, int car, const Character& character);

  bool is_stuck(const Car& car, const track::Track& track);

  int car_;
  bool autopilot_;
  double pace_;  // share of the plan's speed
  double attack_;
  Temperament temperament_;
  Lane lane_ = Lane::line;
  double checkpoint_m_ = 0.0;
  int ticks_since_checkpoint_ = 0;
};

}  // namespace ortholap::sim
