#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/race/world.hpp"

// What there is to hear, worked out from the world on the game's thread.
namespace ortholap::audio {

struct EngineSound {
  double rpm = 0.0;  // as heard, with the Doppler shift
  double load = 0.0;
  double gain = 0.0;
  double pan = 0.0;
  sim::BodyStyle style = sim::BodyStyle::f1;
};

// Levels run from 0 to 1.
struct RoadSound {
  double speed_mps = 0.0;
  double squeal = 0.0;
  double kerb = 0.0;
  double kerb_pan = 0.0;
  double grass = 0.0;
  double gravel = 0.0;
  double rain = 0.0;
  double spray = 0.0;
};

// The sounds that last.
struct Soundscape {
  std::array<EngineSound, track::kGridSlots> engines;  // by car
  RoadSound road;
};

// A sound that happens once.
struct Cue {
  enum class Kind : std::uint8_t { light, go, shift, touch, wall, marker, crash, lap, lap_void, flag };

  Kind kind = Kind::light;
  double gain = 1.0;
  double pan = 0.0;
  int car = 0;  // that shifts
};

// With a second listener, the first is heard more on the left, and the second on the right.
Soundscape soundscape_of(const sim::World& world, int followed, std::optional<int> second = std::nullopt);
void add_cues(const sim::World& world, std::span<const sim::Event> events, int followed, std::optional<int> second,
              std::vector<Cue>& cues);

}  // namespace ortholap::audio
