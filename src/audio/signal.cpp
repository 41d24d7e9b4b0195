#include "audio/signal.hpp"

#include <complex>

namespace ortholap::audio {

Wave::Wave(std::span<const double> amplitudes, bool scatter_phases) {
  Noise noise(7);
  for (std::size_t harmonic = 1; harmonic <= amplitudes.size(); ++harmonic) {
    const std::complex<double> step = std::polar(1.0, 2.0 * geo::kPi * harmonic / kSteps);
    std::complex<double> point = std::polar(amplitudes[harmonic - 1], scatter_phases ? geo::kPi * noise.next() : 0.0);
    for (float& sample : table_) {
      sample += static_cast<float>(point.imag());
      point *= step;
    }
  }
}

const Wave& sine_wave() {
  static const Wave kSine(std::array{1.0});
  return kSine;
}

}  // namespace ortholap::audio
