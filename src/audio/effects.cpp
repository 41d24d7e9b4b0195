// The recipe for each sound that happens once. A note reads: source, pitch, gain, decay, hold, delay.
#include "audio/effects.hpp"

namespace ortholap::audio {

void play_cue(const Cue& cue, Voices& voices) {
  using enum Note::Source;
  const auto play = [&](std::initializer_list<Note> notes) {
    for (Note note : notes) {
      note.gain *= cue.gain;
      note.pan = cue.pan;
      voices.play(note);
    }
  };
  const auto thud = [](double pitch_hz, double gain, double decay_s) {
    return Note{.pitch_hz = pitch_hz, .gain = gain, .decay_s = decay_s, .drop = 1.5};
  };
  switch (cue.kind) {
    case Cue::Kind::light: return play({{sine, 660.0, 0.26, 0.03, 0.18}, {sine, 1320.0, 0.06, 0.03, 0.18}});
    case Cue::Kind::go: return play({{sine, 1320.0, 0.26, 0.1, 0.4}, {sine, 2640.0, 0.04, 0.1, 0.4}});
    case Cue::Kind::shift: return play({thud(95.0, 0.2, 0.025), {band_noise, 1500.0, 0.35, 0.014}});
    case Cue::Kind::touch: return play({thud(80.0, 0.4, 0.05), {band_noise, 900.0, 0.9, 0.04}});
    case Cue::Kind::wall:
      return play({thud(62.0, 0.45, 0.08),
                   {band_noise, 2600.0, 0.55, 0.11},
                   {sine, 437.0, 0.06, 0.1},
                   {sine, 1163.0, 0.04, 0.07}});
    case Cue::Kind::marker:
      return play(
          {thud(210.0, 0.3, 0.03), {band_noise, 1900.0, 0.6, 0.03}, {band_noise, 1300.0, 0.3, 0.02, 0.0, 0.11}});
    case Cue::Kind::crash:
      // The bang, metal that rings out of tune, and the pieces landing.
      return play({thud(46.0, 0.55, 0.25),
                   {low_noise, 500.0, 2.2, 0.3},
                   {band_noise, 2800.0, 0.7, 0.16},
                   {sine, 317.0, 0.07, 0.25},
                   {sine, 829.0, 0.05, 0.18},
                   {sine, 1747.0, 0.03, 0.12},
                   {band_noise, 3600.0, 0.3, 0.03, 0.0, 0.28},
                   {band_noise, 2100.0, 0.3, 0.04, 0.0, 0.47},
                   {band_noise, 4400.0, 0.15, 0.03, 0.0, 0.61},
                   {band_noise, 1500.0, 0.2, 0.04, 0.0, 0.83}});
    case Cue::Kind::lap: return play({{sine, 1318.5, 0.16, 0.12}, {sine, 1760.0, 0.16, 0.22, 0.0, 0.1}});
    case Cue::Kind::lap_void: return play({{saw, 220.0, 0.22, 0.02, 0.11}, {saw, 164.8, 0.22, 0.05, 0.2, 0.16}});
    case Cue::Kind::flag:
      return play({{saw, 523.3, 0.18, 0.05, 0.08},
                   {saw, 659.3, 0.18, 0.05, 0.08, 0.13},
                   {saw, 784.0, 0.18, 0.05, 0.08, 0.26},
                   {saw, 1046.5, 0.16, 0.3, 0.35, 0.39},
                   {saw, 659.3, 0.12, 0.3, 0.35, 0.39},
                   {saw, 392.0, 0.12, 0.3, 0.35, 0.39}});
  }
}

}  // namespace ortholap::audio
