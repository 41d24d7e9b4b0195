#pragma once

#include "audio/voices.hpp"

namespace ortholap::audio {

// Thirty-two bars in A minor, at 125 beats a minute, round and round.
class Music {
 public:
  static constexpr int kStepSamples = 5760;  // a semiquaver
  static constexpr int kStepsPerBar = 16;
  static constexpr int kBars = 32;

  void add_to(std::span<Stereo> block);

 private:
  Voices voices_;
  int step_ = 0;
  std::size_t until_step_ = 0;  // samples
};

}  // namespace ortholap::audio
