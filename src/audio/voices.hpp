#pragma once

#include <cstdint>
#include <vector>

#include "audio/signal.hpp"

namespace ortholap::audio {

// A sound that rises, holds and dies away. Every effect and every note of the music is one or more of these.
struct Note {
  enum class Source : std::uint8_t { sine, saw, low_noise, band_noise };

  Source source = Source::sine;
  double pitch_hz = 440.0;  // for noise, its filter's
  double gain = 0.2;
  double decay_s = 0.1;  // to fall to 1/e
  double hold_s = 0.0;
  double delay_s = 0.0;
  double attack_s = 0.002;    // long enough not to click
  double drop = 0.0;          // a drum's pitch starts this many times higher
  double cutoff_hz = 3000.0;  // of a saw
  double pan = 0.0;
};

// Plays notes until they have died away.
class Voices {
 public:
  Voices() { voices_.reserve(kMostVoices); }

  // A note beyond the limit is dropped, since cutting another short would click.
  void play(const Note& note);
  void add_to(std::span<Stereo> block);

 private:
  static constexpr std::size_t kMostVoices = 64;

  struct Voice {
    Note note;
    Filter filter;
    Phase phase;
    double age_s = 0.0;
    double level = 1.0;
  };

  void add_voice(Voice& voice, std::span<Stereo> block);

  std::vector<Voice> voices_;
  Noise noise_{211};
};

}  // namespace ortholap::audio
