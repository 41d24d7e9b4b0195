#include "audio/rain_noise.hpp"

#include <cmath>

namespace ortholap::audio {
namespace {

constexpr double kTicksPerS = 220.0;  // in heavy rain, in each ear
constexpr double kTapsPerS = 22.0;

// So many a second, at random; most are faint and a few are loud, as drops are.
double drop(Noise& noise, double per_s) {
  if (std::abs(noise.next()) > per_s * kSampleS) return 0.0;
  const double size = noise.next();
  return size * size * size;
}

}  // namespace

double RainNoise::Ear::next(Noise& noise, double rain, double spray) {
  const double white = noise.next();
  return rain * (0.07 * wash.next(white).band + 0.06 * body.next(white).band) +
         1.1 * tick.next(drop(noise, kTicksPerS * rain)).band + 6.0 * tap.next(drop(noise, kTapsPerS * rain)).band +
         0.11 * spray * hiss.next(noise.next()).band;
}

void RainNoise::add_to(std::span<Stereo> block, const RoadSound& sound) {
  for (Stereo& out : block) {
    const double rain = rain_.next(sound.rain);
    const double spray = spray_.next(sound.spray);
    if (rain + spray > kSilence) out += {left_.next(noise_, rain, spray), right_.next(noise_, rain, spray)};
  }
}

}  // namespace ortholap::audio
