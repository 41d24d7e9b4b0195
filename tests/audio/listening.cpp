#include "audio/listening.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <numbers>
#include <numeric>
#include <string>

#include "io/files.hpp"

namespace ortholap::test {
namespace {

constexpr std::uint32_t kRateHz = 48000;
constexpr std::size_t kWavHeaderBytes = 44;
constexpr std::size_t kWindow = 32768;
constexpr double kBinHz = static_cast<double>(kRateHz) / kWindow;

void append_little_endian(std::string& bytes, std::uint32_t value, int count) {
  for (int i = 0; i < count; ++i) bytes += static_cast<char>(value >> (8 * i) & 0xffU);
}

// Cooley and Tukey's, by decimation in frequency; the result is in bit-reversed order.
void transform(std::complex<double>* values, std::size_t count) {
  if (count == 1) return;
  const std::size_t half = count / 2;
  const std::complex<double> step = std::polar(1.0, -2.0 * std::numbers::pi / count);
  std::complex<double> turn = 1.0;
  for (std::size_t i = 0; i < half; ++i, turn *= step) {
    const std::complex<double> difference = values[i] - values[i + half];
    values[i] += values[i + half];
    values[i + half] = difference * turn;
  }
  transform(values, half);
  transform(values + half, half);
}

std::size_t bit_reversed(std::size_t index) {
  std::size_t reversed = 0;
  for (std::size_t bit = 1; bit < kWindow; bit *= 2) reversed = 2 * reversed + ((index & bit) != 0 ? 1 : 0);
  return reversed;
}

std::ptrdiff_t bin_of(double hz) { return static_cast<std::ptrdiff_t>(hz / kBinHz); }

}  // namespace

void write_wav(const std::filesystem::path& file, const Samples& samples) {
  const auto data_bytes = static_cast<std::uint32_t>(2 * samples.size());
  std::string bytes = "RIFF";
  append_little_endian(bytes, kWavHeaderBytes - 8 + data_bytes, 4);
  bytes += "WAVEfmt ";
  // The chunk's size; PCM in two channels; frames and bytes a second; four bytes a frame, of 16-bit samples.
  for (const std::uint32_t field : {16U, 1U | 2U << 16, kRateHz, 4 * kRateHz, 4U | 16U << 16})
    append_little_endian(bytes, field, 4);
  bytes += "data";
  append_little_endian(bytes, data_bytes, 4);
  for (const float sample : samples)
    append_little_endian(bytes, static_cast<std::uint32_t>(std::lround(sample * 32767.0)), 2);
  io::write_atomically(file, bytes);
}

Samples read_wav(const std::filesystem::path& file) {
  const std::string bytes = io::read_file(file, 64 << 20);
  Samples samples;
  for (std::size_t i = kWavHeaderBytes; i + 1 < bytes.size(); i += 2) {
    const auto value =
        static_cast<std::int16_t>(static_cast<unsigned char>(bytes[i]) | static_cast<unsigned char>(bytes[i + 1]) << 8);
    samples.push_back(value / 32767.0F);
  }
  return samples;
}

double rms(const Samples& samples, int channel) {
  double sum = 0.0;
  for (std::size_t i = channel; i < samples.size(); i += 2) sum += samples[i] * samples[i];
  return std::sqrt(2.0 * sum / samples.size());
}

double peak(const Samples& samples) {
  const auto [low, high] = std::minmax_element(samples.begin(), samples.end());
  return std::max(-*low, *high);
}

double sharpest_kink(const Samples& samples) {
  float sharpest = 0.0F;
  for (std::size_t i = 8; i < samples.size(); i += 2) {
    const float* s = &samples[i - 8];
    sharpest = std::max(sharpest, std::abs(s[0] - 4.0F * s[2] + 6.0F * s[4] - 4.0F * s[6] + s[8]));
  }
  return sharpest;
}

Spectrum::Spectrum(const Samples& samples) {
  std::vector<std::complex<double>> values(kWindow);
  for (std::size_t i = 0; i < kWindow; ++i) {
    values[i] = samples.at(samples.size() - 2 * (kWindow - i)) * (1.0 - std::cos(2.0 * std::numbers::pi * i / kWindow));
  }
  transform(values.data(), kWindow);
  for (std::size_t bin = 0; bin < kWindow / 2; ++bin) power_.push_back(std::norm(values[bit_reversed(bin)]));
}

double Spectrum::strongest_hz(double from_hz, double to_hz) const {
  return kBinHz * (std::max_element(power_.begin() + bin_of(from_hz), power_.begin() + bin_of(to_hz)) - power_.begin());
}

double Spectrum::power(double from_hz, double to_hz) const {
  return std::accumulate(power_.begin() + bin_of(from_hz), power_.begin() + bin_of(to_hz), 0.0);
}

}  // namespace ortholap::test
