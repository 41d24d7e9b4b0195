#include "view/scene/sample_buffer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "view/scene/brush.hpp"

namespace ortholap::view {
namespace {

constexpr std::int32_t kIndexMask = 0x7ff;
constexpr SampleBuffer::Swatch kNoColour = 0;
// Outlines lie at 0. The room on both sides of the polygons' range takes what their slopes overshoot.
constexpr float kPolygonsFrom = 1 << 26;
constexpr float kPolygonsRange = 1 << 26;
constexpr float kCoversAt = 1 << 30;
constexpr float kSteepestSlope = kPolygonsRange / 8.0F;  // a sample; steeper faces are edge-on slivers
// Most rows of most faces are shorter than this. Doing this many at once, masked, saves a mispredicted branch a row.
constexpr int kChunk = 8;
constexpr float kNoEdge = std::numeric_limits<float>::max();

// The first sample whose middle lies at or after `coordinate`.
int sample_from(float coordinate, int limit) {
  return static_cast<int>(std::min(std::max(coordinate + 0.5F, 0.0F), static_cast<float>(limit)));
}

}  // namespace

void SampleBuffer::open(draw::Rect window, int per_pixel) {
  window_ = window;
  per_pixel_ = per_pixel;
  columns_ = static_cast<int>(window.width) * per_pixel;
  rows_ = static_cast<int>(window.height) * per_pixel;
  samples_.resize(std::max(samples_.size(), static_cast<std::size_t>(columns_) * rows_ + kChunk));
  lefts_.resize(std::max<std::size_t>(lefts_.size(), rows_ + kChunk), kNoEdge);
  rights_.resize(lefts_.size(), -kNoEdge);
  colours_ = {0};
  outline_top_ = rows_;
  outline_bottom_ = 0;
}

SampleBuffer::Swatch SampleBuffer::add_colour(draw::Colour colour, double light, double glint) {
  const auto channel = [&](unsigned shift) -> std::uint64_t {
    return static_cast<int>(std::min(255.0, (colour.rgb >> shift & 0xffU) * light + 255.0 * glint) * colour.alpha);
  };
  // Alpha, green, red, blue: in this order one shift folds them into a pixel.
  const std::uint64_t alpha = static_cast<int>(255.0 * colour.alpha);
  colours_.push_back(alpha << 48 | channel(8) << 32 | channel(16) << 16 | channel(0));
  return static_cast<Swatch>(colours_.size() - 1);
}

void SampleBuffer::add_edge(SamplePoint from, SamplePoint to) {
  // Always walked downwards, so that the two faces along an edge agree on its samples.
  const float upper_y = std::min(from.y, to.y);
  const float lower_y = std::max(from.y, to.y);
  const int top = sample_from(upper_y, rows_);
  const int bottom = sample_from(lower_y, rows_);
  if (top == bottom) return;
  outline_top_ = std::min(outline_top_, top);
  outline_bottom_ = std::max(outline_bottom_, bottom);
  const float slope = (to.x - from.x) / (to.y - from.y);
  float x = (from.y < to.y ? from.x : to.x) + (top + 0.5F - upper_y) * slope;
  float* lefts = lefts_.data();
  float* rights = rights_.data();
  for (int y = top; y < bottom; ++y, x += slope) {
    lefts[y] = std::min(lefts[y], x);
    rights[y] = std::max(rights[y], x);
  }
}

void SampleBuffer::add_edges(std::span<const SamplePoint> corners) {
  SamplePoint before = corners.back();
  for (const SamplePoint corner : corners) add_edge(std::exchange(before, corner), corner);
}

void SampleBuffer::fill_outline(Slope slope, Swatch colour) {
  const int columns = columns_;
  const int bottom = std::exchange(outline_bottom_, 0);
  const auto step = static_cast<std::uint32_t>(static_cast<std::int32_t>(slope.per_x));
  std::array<std::uint32_t, kChunk> steps{};
  for (int i = 0; i < kChunk; ++i) steps[i] = step * i;
  for (int y = std::exchange(outline_top_, rows_); y < bottom; ++y) {
    const int from = sample_from(std::exchange(lefts_[y], kNoEdge), columns);
    const int to = sample_from(std::exchange(rights_[y], -kNoEdge), columns);
    auto nearness =
        static_cast<std::uint32_t>(static_cast<std::int64_t>(slope.at_origin + slope.per_y * y + slope.per_x * from));
    std::int32_t* row = &samples_[static_cast<std::size_t>(y) * columns];
    for (int x = from; x < to; x += kChunk, nearness += step * kChunk) {
#pragma GCC unroll 1  // unrolled first, it would not be vectorised
      for (int i = 0; i < kChunk; ++i) {
        const std::int32_t sample = (static_cast<std::int32_t>(nearness + steps[i]) & ~kIndexMask) | colour;
        row[x + i] = std::max(row[x + i], i < to - x ? sample : 0);
      }
    }
  }
}

void SampleBuffer::fill(std::span<const SamplePoint> corners, Swatch colour) {
  // The plane that holds two diagonals.
  const SamplePoint a = corners[0];
  const SamplePoint b = corners[(corners.size() + 2) / 4];
  const SamplePoint c = corners[(corners.size() + 1) / 2];
  const SamplePoint d = corners[corners.size() * 3 / 4];
  const SamplePoint first{c.x - a.x, c.y - a.y, c.nearness - a.nearness};
  const SamplePoint second{d.x - b.x, d.y - b.y, d.nearness - b.nearness};
  const float area = first.x * second.y - first.y * second.x;
  if (std::abs(area) < 0.01F) return;
  const auto limited = [&](float rise) {
    return std::clamp(kPolygonsRange * rise / area, -kSteepestSlope, kSteepestSlope);
  };
  Slope slope{.per_x = limited(first.nearness * second.y - second.nearness * first.y),
              .per_y = limited(second.nearness * first.x - first.nearness * second.x)};
  slope.at_origin =
      kPolygonsFrom + kPolygonsRange * a.nearness + slope.per_x * (0.5F - a.x) + slope.per_y * (0.5F - a.y);
  add_edges(corners);
  fill_outline(slope, colour);
}

void SampleBuffer::cover(std::span<const SamplePoint> corners) {
  add_edges(corners);
  fill_outline({kCoversAt}, kNoColour);
}

void SampleBuffer::fill_behind(Swatch colour) { fill_outline({}, colour); }

template <int kPerPixel>
void SampleBuffer::resolve_at(draw::Canvas& canvas) {
  constexpr std::uint64_t kEvenChannels = 0x0000ffff0000ffffULL;
  constexpr std::uint64_t kMeans = 0x00ff000000ff0000ULL;
  constexpr std::uint64_t kShare = (0x10000 + kPerPixel * kPerPixel - 1) / (kPerPixel * kPerPixel);
  const std::uint64_t* colours = colours_.data();
  const int columns = columns_;
  const PixelRows rows(canvas);
  for (int y = 0; y < rows_ / kPerPixel; ++y) {
    std::int32_t* samples = &samples_[static_cast<std::size_t>(y) * kPerPixel * columns];
    std::uint32_t* pixels = rows[static_cast<int>(window_.y) + y] + static_cast<int>(window_.x);
    for (int x = 0; x < columns / kPerPixel; ++x) {
      std::int32_t any = 0;
      for (int down = 0; down < kPerPixel; ++down) {
        for (int i = 0; i < kPerPixel; ++i) any |= samples[down * columns + x * kPerPixel + i];
      }
      if (any == 0) continue;
      std::uint64_t sum = 0;
      for (int down = 0; down < kPerPixel; ++down) {
        for (int i = 0; i < kPerPixel; ++i) sum += colours[samples[down * columns + x * kPerPixel + i] & kIndexMask];
      }

      const std::uint64_t mean =
          ((sum & kEvenChannels) * kShare & kMeans) >> 16 | ((sum >> 16 & kEvenChannels) * kShare & kMeans);
      pixels[x] = pixel_over(static_cast<std::uint32_t>(mean | mean >> 24), pixels[x]);
    }
    std::fill_n(samples, kPerPixel * columns, 0);
  }
}

void SampleBuffer::resolve(draw::Canvas& canvas) {
  switch (per_pixel_) {
    case kMostPerPixel: return resolve_at<kMostPerPixel>(canvas);
    case 2: return resolve_at<2>(canvas);
    default: return resolve_at<1>(canvas);
  }
}

}  // namespace ortholap::view
