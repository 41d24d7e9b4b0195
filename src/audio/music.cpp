#include "audio/music.hpp"

#include <algorithm>

namespace ortholap::audio {
namespace {

constexpr double kStepS = Music::kStepSamples * kSampleS;
constexpr int kBarsPerVerse = 8;

// Pitches are MIDI note numbers: 69 is the A of 440 Hz.
struct Chord {
  int bass = 0;
  std::array<int, 3> notes{};
};

constexpr Chord kAMinor{33, {57, 60, 64}};
constexpr Chord kFMajor{29, {57, 60, 65}};
constexpr Chord kCMajor{36, {55, 60, 64}};
constexpr Chord kGMajor{31, {55, 59, 62}};
constexpr Chord kDMinor{38, {57, 62, 65}};
constexpr Chord kEMinor{28, {55, 59, 64}};
constexpr std::array<Chord, kBarsPerVerse> kChords{kAMinor, kFMajor, kCMajor, kGMajor,
                                                   kAMinor, kFMajor, kDMinor, kEMinor};

// A quaver each; 0 lets the note before ring on.
constexpr std::array<std::array<int, 8>, kBarsPerVerse> kTune{{{76, 0, 0, 72, 0, 74, 76, 0},
                                                               {77, 0, 0, 76, 0, 72, 69, 0},
                                                               {72, 0, 0, 76, 0, 79, 76, 0},
                                                               {74, 0, 0, 0, 71, 0, 74, 0},
                                                               {76, 0, 0, 72, 0, 76, 81, 0},
                                                               {81, 0, 0, 79, 0, 77, 76, 0},
                                                               {77, 0, 0, 76, 0, 74, 72, 0},
                                                               {71, 0, 0, 0, 0, 0, 74, 0}}};

double pitch_hz(int midi) { return 440.0 * std::exp2((midi - 69) / 12.0); }

void play_drums(Voices& voices, int step, bool roll) {
  if (step % 4 == 0) voices.play({.pitch_hz = 50.0, .gain = 0.34, .decay_s = 0.07, .hold_s = 0.03, .drop = 2.2});
  if (step % 8 == 4 || (roll && step > 12)) {
    voices.play({Note::Source::band_noise, 2200.0, 0.4, 0.06});
    voices.play({.pitch_hz = 185.0, .gain = 0.1, .decay_s = 0.04, .drop = 0.4});
  }
  const bool open = step % 4 == 2;
  voices.play({.source = Note::Source::band_noise,
               .pitch_hz = 9000.0,
               .gain = open ? 0.1 : 0.05,
               .decay_s = open ? 0.04 : 0.012,
               .pan = 0.3});
}

void play_bass(Voices& voices, int step, const Chord& chord) {
  if (step % 4 == 0) return;  // the kick's
  voices.play({.source = Note::Source::saw,
               .pitch_hz = pitch_hz(chord.bass + (step % 4 == 2 ? 24 : 12)),
               .gain = 0.2,
               .decay_s = 0.025,
               .hold_s = 0.06,
               .attack_s = 0.004,
               .cutoff_hz = 650.0});
}

void play_pad(Voices& voices, const Chord& chord) {
  for (const int note : chord.notes) {
    for (const double side : {-1.0, 1.0}) {
      voices.play({.source = Note::Source::saw,
                   .pitch_hz = pitch_hz(note) * (1.0 + 0.003 * side),
                   .gain = 0.04,
                   .decay_s = 0.2,
                   .hold_s = 12.0 * kStepS,
                   .attack_s = 3.0 * kStepS,
                   .cutoff_hz = 1300.0,
                   .pan = 0.7 * side});
    }
  }
}

void play_with_echo(Voices& voices, Note note) {
  voices.play(note);
  note.gain *= 0.35;
  note.delay_s = 3.0 * kStepS;
  note.pan = note.pan < 0.0 ? 0.8 : -0.8;
  note.cutoff_hz *= 0.6;
  voices.play(note);
}

// The verses: the groove; with arpeggios; with the tune; and a lull that builds up again.
void play_step(Voices& voices, int bar, int step) {
  const int verse = bar / kBarsPerVerse;
  const int bar_of_verse = bar % kBarsPerVerse;
  const Chord& chord = kChords[bar_of_verse];
  const bool lull = verse == 3 && bar_of_verse < kBarsPerVerse / 2;
  if (step == 0) play_pad(voices, chord);
  if (!lull) {
    play_drums(voices, step, bar_of_verse == kBarsPerVerse - 1);
    play_bass(voices, step, chord);
  }
  if (verse > 0) {
    constexpr std::array kArpeggio{0, 1, 2, 3, 2, 1, 4, 2};
    const int rung = kArpeggio[step % kArpeggio.size()];
    play_with_echo(voices, {.source = Note::Source::saw,
                            .pitch_hz = pitch_hz(chord.notes[rung % 3] + 12 * (1 + rung / 3)),
                            .gain = verse == 2 ? 0.045 : 0.075,
                            .decay_s = 0.06,
                            .cutoff_hz = 2400.0,
                            .pan = step % 2 == 0 ? -0.35 : 0.35});
  }
  if (const int note = kTune[bar_of_verse][step / 2]; verse == 2 && step % 2 == 0 && note != 0) {
    play_with_echo(voices, {.source = Note::Source::saw,
                            .pitch_hz = pitch_hz(note),
                            .gain = 0.12,
                            .decay_s = 0.16,
                            .hold_s = 1.5 * kStepS,
                            .attack_s = 0.01,
                            .cutoff_hz = 3600.0});
  }
}

}  // namespace

void Music::add_to(std::span<Stereo> block) {
  while (!block.empty()) {
    if (until_step_ == 0) {
      play_step(voices_, step_ / kStepsPerBar, step_ % kStepsPerBar);
      step_ = (step_ + 1) % (kBars * kStepsPerBar);
      until_step_ = kStepSamples;
    }
    const std::size_t count = std::min(block.size(), until_step_);
    voices_.add_to(block.first(count));
    block = block.subspan(count);
    until_step_ -= count;
  }
}

}  // namespace ortholap::audio
