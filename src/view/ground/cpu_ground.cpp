#include "view/ground/cpu_ground.hpp"

#include <algorithm>
#include <array>

#include "draw/theme.hpp"
#include "view/ground/kernel.hpp"
#include "view/paint/pixel.hpp"
#include "view/paint/sky.hpp"

namespace ortholap::view {
namespace {

// The frame is drawn in blocks, whose texels fit the nearest cache at any heading. Along a row of one block the map
// from pixels to texels is taken to be linear.
constexpr int kBlockWidth = 64;
constexpr int kBlockHeight = 32;
constexpr int kTileBits = 8 + kFixedBits;
constexpr int kMostGroundThreads = 6;

struct Fixed {
  std::int32_t u = 0;
  std::int32_t v = 0;
};

Fixed to_fixed(geo::Vec2 texels) {
  static constexpr double kMostTexels = 16000.0;  // twice this fits 32 bits
  const auto fixed = [](double value) {
    return static_cast<std::int32_t>(std::clamp(value, -kMostTexels, kMostTexels) * kFixedOne);
  };
  return {fixed(texels.x), fixed(texels.y)};
}

// How many of `count` steps from `at` stay in its tile.
int steps_within_tile(std::int32_t at, std::int32_t step, int count) {
  if ((at + step * (count - 1)) >> kTileBits == at >> kTileBits) return count;
  const std::int32_t within = at & ((1 << kTileBits) - 1);
  return (step > 0 ? ((1 << kTileBits) - 1 - within) / step : within / -step) + 1;
}

// Cuts rows of pixels into runs that each come from one texture, and hands them to the kernel in batches.
class RunBatch {
 public:
  void add(const Band& band, Fixed at, Fixed step, std::uint32_t* out, int count) {
    while (count > 0) {
      const int run = steps_within_tile(at.v, step.v, steps_within_tile(at.u, step.u, count));
      const Cell cell = band.cell(at.u >> kTileBits, at.v >> kTileBits);
      if (cell.texture) {
        if (used_ == runs_.size()) flush();
        runs_[used_++] = {cell.texture,
                          out,
                          in_texture(at.u, band.first_x, cell.coarser),
                          in_texture(at.v, band.first_y, cell.coarser),
                          step.u >> cell.coarser,
                          step.v >> cell.coarser,
                          run};
      } else {
        std::fill_n(out, run, kOpaque | draw::theme::kBackground.rgb);
      }
      at = {at.u + step.u * run, at.v + step.v * run};
      out += run;
      count -= run;
    }
  }

  void flush() {
    sample_runs({runs_.data(), used_});
    used_ = 0;
  }

 private:
  // The tile's corner lies half a texel past the centre of the apron's corner.
  static std::int32_t in_texture(std::int32_t at, int first_tile, int coarser) {
    const std::uint32_t round_earth =
        static_cast<std::uint32_t>(at) + (static_cast<std::uint32_t>(first_tile) << kTileBits);
    return static_cast<std::int32_t>((round_earth >> coarser) & ((1U << kTileBits) - 1)) + kFixedOne / 2;
  }

  std::array<Run, static_cast<std::size_t>(2) * kBlockHeight> runs_;
  std::size_t used_ = 0;
};

struct Block {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  std::uint32_t* pixels = nullptr;
  std::ptrdiff_t stride = 0;
};

void draw_flat(const GroundPlane& plane, const Block& block, RunBatch& batch) {
  const Band& band = plane.bands.front();
  const auto texel = [&](int x, int y) {
    return plane.texel_at(band, plane.projection.lens().to_level({block.left + x + 0.5, block.top + y + 0.5}));
  };
  const geo::Vec2 corner = texel(0, 0);
  const Fixed across = to_fixed((texel(kBlockWidth, 0) - corner) / kBlockWidth);
  const Fixed down = to_fixed((texel(0, kBlockHeight) - corner) / kBlockHeight);
  const Fixed first = to_fixed(corner);
  for (int y = 0; y < block.height; ++y) {
    batch.add(band, {first.u + down.u * y, first.v + down.v * y}, across, block.pixels + y * block.stride, block.width);
  }
  batch.flush();
}

void draw_receding_row(const GroundPlane& plane, const Block& block, int y, RunBatch& batch) {
  const Lens& lens = plane.projection.lens();
  const draw::Point from = lens.to_level({block.left + 0.5, block.top + y + 0.5});
  const draw::Point to = lens.to_level({block.left + block.width + 0.5, block.top + y + 0.5});
  const Band& band = plane.band_at((from.y + to.y) / 2.0);
  const int taps = band.rows.taps;

  std::uint32_t* out = block.pixels + y * block.stride;
  std::array<std::array<std::uint32_t, kBlockWidth>, 4> samples;
  for (int tap = 0; tap < taps; ++tap) {
    const geo::Vec2 first = plane.texel_at(band, {from.x, from.y + tap_offset(tap, taps)});
    const geo::Vec2 last = plane.texel_at(band, {to.x, to.y + tap_offset(tap, taps)});
    batch.add(band, to_fixed(first), to_fixed((last - first) / block.width), taps == 1 ? out : samples[tap].data(),
              block.width);
  }
  batch.flush();
  if (taps == 4) {
    average_pixels(samples[0].data(), samples[2].data(), samples[0].data(), block.width);
    average_pixels(samples[1].data(), samples[3].data(), samples[1].data(), block.width);
  }
  if (taps > 1) average_pixels(samples[0].data(), samples[1].data(), out, block.width);

  const double first_haze = lens.haze_at(from.y);
  const double last_haze = lens.haze_at(to.y);
  if (!band.sky && first_haze + last_haze > 0.0)
    fade_pixels(out, block.width, kOpaque | kHazeRgb, first_haze, last_haze);
}

}  // namespace

void draw_ground(const GroundPlane& plane, draw::Canvas& canvas, Crew& crew) {
  const draw::Size size = canvas.size();
  cairo_surface_flush(canvas.surface());
  std::uint32_t* pixels = canvas.row(0);
  const std::ptrdiff_t stride = cairo_image_surface_get_stride(canvas.surface()) / static_cast<int>(sizeof *pixels);

  crew.share((size.height + kBlockHeight - 1) / kBlockHeight, [&](int strip) {
    RunBatch batch;
    const int top = strip * kBlockHeight;
    for (int left = 0; left < size.width; left += kBlockWidth) {
      const Block block{left,
                        top,
                        std::min(kBlockWidth, size.width - left),
                        std::min(kBlockHeight, size.height - top),
                        pixels + top * stride + left,
                        stride};
      if (plane.perspective) {
        for (int y = 0; y < block.height; ++y) draw_receding_row(plane, block, y, batch);
      } else {
        draw_flat(plane, block, batch);
      }
    }
  });
  cairo_surface_mark_dirty(canvas.surface());
}

int ground_thread_count() { return std::min(core_count(), kMostGroundThreads); }

}  // namespace ortholap::view
