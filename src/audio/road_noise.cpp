#include "audio/road_noise.hpp"

#include <algorithm>

namespace ortholap::audio {
namespace {

constexpr double kKerbRidgeM = 0.9;  // from one ridge to the next
constexpr double kLoudestWindMps = 95.0;

}  // namespace

// Rubber sticks and slips at around a kilohertz, never steadily, and no two tyres at the same rate.
double RoadNoise::squeal(double amount) {
  const Wave& sine = sine_wave();
  const double wobble = wobble_.next(noise_.next()).low;
  const double pitch_hz = 900.0 + 220.0 * amount;
  const double first = squeal_phase_.next(pitch_hz * (1.0 + 1.3 * wobble));
  const double second = second_squeal_phase_.next(1.31 * pitch_hz * (1.0 - 1.1 * wobble));
  const double tone =
      sine.at(first) + 0.35 * sine.at(2.0 * first) + 0.12 * sine.at(3.0 * first) + 0.5 * sine.at(second);
  return tone * (1.0 + 9.0 * wobble) + 2.5 * scrub_.next(noise_.next()).band;
}

double RoadNoise::kerb(double speed_mps) {
  const Wave& sine = sine_wave();
  const double turns = kerb_phase_.next(speed_mps / kKerbRidgeM);
  const double crest = 0.5 + 0.5 * sine.at(turns);
  const double knock = crest * crest * crest * crest;
  return 0.5 * sine.at(turns) + 0.45 * sine.at(2.0 * turns) + 0.35 * sine.at(3.0 * turns) + 0.2 * sine.at(5.0 * turns) +
         7.0 * knock * rattle_.next(noise_.next()).band;
}

double RoadNoise::gravel() {
  const double chance = noise_.next();
  const bool stone = std::abs(chance) > 0.985;
  return stones_.next(stone ? 4.0 * noise_.next() : 0.2 * chance).band;
}

void RoadNoise::add_to(std::span<Stereo> block, const RoadSound& sound) {
  for (Stereo& out : block) {
    const double speed_mps = speed_mps_.next(sound.speed_mps);
    if (speed_mps < kSilence) continue;
    const double wind = std::min(1.0, speed_mps / kLoudestWindMps);
    out += Stereo{left_wind_.next(noise_.next()).low, right_wind_.next(noise_.next()).low} * (0.3 * wind * wind);

    if (const double amount = squeal_.next(sound.squeal); amount > kSilence)
      out += panned(0.11 * amount * squeal(amount), 0.0);
    const double pan = kerb_pan_.next(sound.kerb_pan);
    if (const double amount = kerb_.next(sound.kerb); amount > kSilence)
      out += panned(0.19 * amount * kerb(speed_mps), pan);
    const double on_grass = grass_.next(sound.grass);
    const double on_gravel = gravel_.next(sound.gravel);
    if (on_grass + on_gravel < kSilence) continue;
    out += panned(
        1.5 * (on_grass + on_gravel) * rumble_.next(noise_.next()).low + (0.5 * on_gravel + 0.08 * on_grass) * gravel(),
        0.0);
  }
}

}  // namespace ortholap::audio
