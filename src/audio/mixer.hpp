#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "audio/engine.hpp"
#include "audio/music.hpp"
#include "audio/rain_noise.hpp"
#include "audio/road_noise.hpp"
#include "audio/soundscape.hpp"
#include "audio/voices.hpp"
#include "sim/race/world.hpp"

namespace ortholap::audio {

// Each from 0 to 1.
struct Volumes {
  double engine = 0.8;
  double effects = 0.8;
  double music = 0.4;
};

// Synthesises all sound. It knows no device: the game's thread tells it what happens, and the device's thread renders.
class Mixer {
 public:
  Mixer();

  // After every tick. `followed` is the car that the listener sits in. With a `second`, each is heard from a side.
  void observe(const sim::World& world, std::span<const sim::Event> events, int followed,
               std::optional<int> second = std::nullopt);
  // Paused or in a menu: the cars fade out until the next observe(), and the music plays on.
  void rest();
  void set_volumes(Volumes volumes);

  // Fills interleaved stereo samples, at kSampleRateHz.
  void render(std::span<float> samples);

 private:
  struct Orders {
    Soundscape sound;
    Volumes volumes;
    std::vector<Cue> cues;
  };

  void take_orders();
  void render_block(std::span<float> samples);

  std::mutex mutex_;  // for `pending_`; all below it is the device thread's own
  Orders pending_;

  Orders orders_;
  std::vector<Engine> engines_;
  RoadNoise road_;
  RainNoise rain_;
  Voices effects_;
  Music music_;
  Glide engine_volume_{0.03};
  Glide effects_volume_{0.03};
  Glide music_volume_{0.03};
  double peak_ = 0.0;
};

}  // namespace ortholap::audio
