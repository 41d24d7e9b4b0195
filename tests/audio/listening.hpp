#pragma once

#include <filesystem>
#include <vector>

// Measurements of sound, made without the code under test.
namespace ortholap::test {

using Samples = std::vector<float>;  // interleaved stereo, at 48 kHz

// 16-bit PCM.
void write_wav(const std::filesystem::path& file, const Samples& samples);
Samples read_wav(const std::filesystem::path& file);

double rms(const Samples& samples, int channel = 0);
double peak(const Samples& samples);
// The greatest fourth difference of the left channel. A step gives three times its height, and a tone almost nothing.
double sharpest_kink(const Samples& samples);

// Of the last 0.68 s of the left channel, through a Hann window.
class Spectrum {
 public:
  explicit Spectrum(const Samples& samples);

  double strongest_hz(double from_hz = 15.0, double to_hz = 24000.0) const;
  double power(double from_hz, double to_hz) const;

 private:
  std::vector<double> power_;
};

}  // namespace ortholap::test
