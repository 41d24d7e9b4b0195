#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

#include "geo/units.hpp"

// The parts that every sound is built from. Each next() yields one sample.
namespace ortholap::audio {

inline constexpr int kSampleRateHz = 48000;
inline constexpr double kSampleS = 1.0 / kSampleRateHz;
inline constexpr double kSilence = 1e-5;  // -100 dB: a voice below this is not worked out

struct Stereo {
  double left = 0.0;
  double right = 0.0;
};

constexpr Stereo operator+(Stereo a, Stereo b) { return {a.left + b.left, a.right + b.right}; }
constexpr Stereo operator*(Stereo a, double k) { return {a.left * k, a.right * k}; }
constexpr Stereo& operator+=(Stereo& a, Stereo b) { return a = a + b; }

// -1 is the left ear. Both ears hear all of a sound in the middle, and the power is the same wherever it lies.
inline Stereo panned(double sample, double pan) { return Stereo{std::sqrt(1.0 - pan), std::sqrt(1.0 + pan)} * sample; }

// Follows its target smoothly, because any step in a gain or a pitch is heard as a click.
class Glide {
 public:
  explicit constexpr Glide(double time_s) : share_(kSampleS / time_s) {}

  double next(double target) {
    // Arriving keeps the value clear of subnormal numbers, which are slow.
    return value_ = std::abs(target - value_) < 1e-9 ? target : value_ + share_ * (target - value_);
  }
  double value() const { return value_; }
  void jump(double value) { value_ = value; }

 private:
  double share_;
  double value_ = 0.0;
};

// White, from -1 to 1: Marsaglia's xorshift.
class Noise {
 public:
  explicit constexpr Noise(std::uint32_t seed) : state_(seed * 2654435761U | 1U) {}

  double next() {
    state_ ^= state_ << 13;
    state_ ^= state_ >> 17;
    state_ ^= state_ << 5;
    return state_ / 2147483648.0 - 1.0;
  }

 private:
  std::uint32_t state_;
};

// A two-pole state-variable filter, by the trapezoidal rule, so that it is stable at any tuning.
class Filter {
 public:
  struct Output {
    double low = 0.0;
    double band = 0.0;  // with a gain of 1 at its middle
  };

  explicit Filter(double cutoff_hz = 1000.0, double quality = 0.7)
      : gain_(std::tan(geo::kPi * cutoff_hz * kSampleS)),
        damping_(1.0 / quality),
        scale_(1.0 / (1.0 + gain_ * (gain_ + damping_))) {}

  Output next(double input) {
    const double high = (input - (gain_ + damping_) * band_state_ - low_state_) * scale_;
    const double band = gain_ * high + band_state_;
    const double low = gain_ * band + low_state_;
    band_state_ = gain_ * high + band;
    low_state_ = gain_ * band + low;
    return {low, band * damping_};
  }

 private:
  double gain_;
  double damping_;
  double scale_;
  double band_state_ = 0.0;
  double low_state_ = 0.0;
};

// Runs from 0 to 1 and round again.
class Phase {
 public:
  double next(double frequency_hz) {
    turns_ += frequency_hz * kSampleS;
    return turns_ -= static_cast<int>(turns_);
  }

 private:
  double turns_ = 0.0;
};

// One period of a sum of harmonics. It cannot alias while its highest harmonic stays below half the sample rate.
class Wave {
 public:
  // The first amplitude is the fundamental's. Scattered phases keep a rich wave from piling up into a spike.
  explicit Wave(std::span<const double> amplitudes, bool scatter_phases = false);

  // `turns` is at least 0.
  double at(double turns) const {
    const double position = turns * kSteps;
    const auto whole = static_cast<std::int64_t>(position);
    const std::size_t i = whole & (kSteps - 1);
    return table_[i] + (table_[i + 1] - table_[i]) * (position - whole);
  }

 private:
  static constexpr int kSteps = 4096;
  std::array<float, kSteps + 1> table_{};
};

const Wave& sine_wave();

}  // namespace ortholap::audio
