#pragma once

#include <span>

#include "sim/race/world.hpp"

namespace ortholap::audio {

inline constexpr int kSampleRateHz = 48000;

// Each from 0 to 1.
struct Volumes {
  double engine = 0.8;
  double effects = 0.8;
  double music = 0.4;
};

// Synthesises all sound. It knows no device: the game's thread tells it what happens, and the device's thread renders.
class Mixer {
 public:
  // After every tick. `followed` is the car that the listener sits in.
  void observe(const sim::World& world, std::span<const sim::Event> events, int followed);
  // Paused or in a menu: the cars fade out until the next observe(), and the music plays on.
  void rest();
  void set_volumes(Volumes volumes);

  // Fills interleaved stereo samples.
  void render(std::span<float> samples);
};

}  // namespace ortholap::audio
