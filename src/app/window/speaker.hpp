#pragma once

#include <SDL.h>

#include "audio/mixer.hpp"

namespace ortholap::app {

// Plays a mixer on the default audio device. With no device the game runs silently.
class Speaker {
 public:
  explicit Speaker(audio::Mixer& mixer);
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

 private:
  SDL_AudioDeviceID device_ = 0;
};

}  // namespace ortholap::app
