#pragma once

#include <cstdint>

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
  [[maybe_unused]] std::uint32_t device_ = 0;  // SDL's, which a page does without
};

}  // namespace ortholap::app
