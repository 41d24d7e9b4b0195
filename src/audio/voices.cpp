#include "audio/voices.hpp"

#include <algorithm>

#include "geo/easing.hpp"

namespace ortholap::audio {
namespace {

constexpr double kDropS = 0.03;
constexpr double kDiedAway = 2e-4;  // -74 dB

// Twelve harmonics stay below half the sample rate for any note up to 2 kHz.
const Wave& saw_wave() {
  static const Wave kSaw = [] {
    std::array<double, 12> amplitudes{};
    for (std::size_t i = 0; i < amplitudes.size(); ++i) amplitudes[i] = 0.6 / (i + 1.0);
    return Wave(amplitudes);
  }();
  return kSaw;
}

}  // namespace

void Voices::play(const Note& note) {
  if (voices_.size() == kMostVoices) return;
  const Filter filter(note.source == Note::Source::saw ? note.cutoff_hz : note.pitch_hz, 1.0);
  voices_.push_back({.note = note, .filter = filter, .age_s = -note.delay_s});
}

void Voices::add_voice(Voice& voice, std::span<Stereo> block) {
  Note& note = voice.note;
  const Wave& wave = note.source == Note::Source::saw ? saw_wave() : sine_wave();
  const Stereo ears = panned(note.gain, note.pan);
  const double decay = 1.0 - kSampleS / note.decay_s;
  for (Stereo& out : block) {
    voice.age_s += kSampleS;
    if (voice.age_s <= 0.0) continue;
    if (voice.age_s > note.attack_s + note.hold_s) voice.level *= decay;
    note.drop *= 1.0 - kSampleS / kDropS;
    const auto tone = [&] { return wave.at(voice.phase.next(note.pitch_hz * (1.0 + note.drop))); };
    double sample = 0.0;
    switch (note.source) {
      case Note::Source::sine: sample = tone(); break;
      case Note::Source::saw: sample = voice.filter.next(tone()).low; break;
      case Note::Source::low_noise: sample = voice.filter.next(noise_.next()).low; break;
      case Note::Source::band_noise: sample = voice.filter.next(noise_.next()).band; break;
    }
    const double rise = std::min(1.0, voice.age_s / note.attack_s);
    out += ears * (sample * voice.level * geo::smooth_step(rise));
  }
}

void Voices::add_to(std::span<Stereo> block) {
  for (Voice& voice : voices_) add_voice(voice, block);
  std::erase_if(voices_, [](const Voice& voice) { return voice.level * voice.note.gain < kDiedAway; });
}

}  // namespace ortholap::audio
