#include "land/photo/fills.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

namespace ortholap::land {
namespace {

constexpr int kJpegNoise = 2;

std::array<int, 3> channels_of(std::uint32_t pixel) {
  return {static_cast<int>((pixel >> 16U) & 255U), static_cast<int>((pixel >> 8U) & 255U),
          static_cast<int>(pixel & 255U)};
}

// Takes the samples of the commonest colour out, and returns that colour.
std::uint32_t remove_commonest(std::vector<std::uint32_t>& samples) {
  constexpr std::size_t kCandidates = 8;
  std::pair<std::ptrdiff_t, std::uint32_t> best{0, 0};
  const auto near_to = [](std::uint32_t colour) {
    return [colour](std::uint32_t sample) { return is_near_colour(sample, colour, kJpegNoise); };
  };
  for (std::size_t i = 0; i < samples.size(); i += samples.size() / kCandidates + 1) {
    best = std::max(best, {std::count_if(samples.begin(), samples.end(), near_to(samples[i])), samples[i]});
  }
  std::erase_if(samples, near_to(best.second));
  return best.second;
}

}  // namespace

bool is_near_colour(std::uint32_t a, std::uint32_t b, int tolerance) {
  const std::array<int, 3> first = channels_of(a);
  const std::array<int, 3> second = channels_of(b);
  return std::abs(first[0] - second[0]) <= tolerance && std::abs(first[1] - second[1]) <= tolerance &&
         std::abs(first[2] - second[2]) <= tolerance;
}

Fill fill_of(const Image& image) {
  constexpr std::size_t kSamples = 1021;  // a prime, so that they do not line up in columns
  constexpr int kPale = 100;
  constexpr int kGreyWithin = 24;
  std::vector<std::uint32_t> samples(kSamples);
  for (std::size_t i = 0; i < kSamples; ++i) samples[i] = image.pixels[i * image.pixels.size() / kSamples];
  const std::array<int, 3> commonest = channels_of(remove_commonest(samples));
  const auto [lowest, highest] = std::minmax({commonest[0], commonest[1], commonest[2]});
  const bool is_grey = (lowest >= kPale && highest - lowest <= kGreyWithin) || highest <= kJpegNoise;
  Fill fill{.like_placeholder = is_grey && image.opaque && samples.size() <= kSamples * 2 / 5};
  remove_commonest(samples);
  fill.flat = samples.size() <= kSamples / 10 && image.opaque;
  return fill;
}

bool is_all_white(const Image& image) {
  return std::all_of(image.pixels.begin(), image.pixels.end(),
                     [](std::uint32_t pixel) { return is_near_colour(pixel, 0xffffffffU, kJpegNoise); });
}

void clear_white_parts(Image& image) {
  constexpr int kRinging = 8;                             // beside a sharp edge in a JPEG
  const std::size_t smallest = image.pixels.size() / 32;  // larger than a white roof cut by the edge, bar the largest
  const int width = image.width;
  std::vector<bool> visited(image.pixels.size());
  std::vector<int> patch;
  const auto visit = [&](int x, int y) {
    if (x < 0 || y < 0 || x >= width || y >= image.height) return;
    const int at = y * width + x;
    if (visited[at] || !is_near_colour(image.pixels[at], 0xffffffffU, kRinging)) return;
    visited[at] = true;
    patch.push_back(at);
  };
  const auto flood_from = [&](int x, int y) {
    patch.clear();
    visit(x, y);
    for (std::size_t next = 0; next < patch.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
      const int at = patch[next];
      for (const int side : {-1, 1}) {
        visit(at % width + side, at / width);
        visit(at % width, at / width + side);
      }
    }
    if (patch.size() < smallest) return;
    for (const int at : patch) image.pixels[at] = 0;
    image.opaque = false;
  };
  for (int along = 0; along < width; ++along) {
    for (const int edge : {0, width - 1}) {
      flood_from(along, edge);
      flood_from(edge, along);
    }
  }
}

}  // namespace ortholap::land
