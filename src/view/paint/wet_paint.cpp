#include "view/paint/wet_paint.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "view/paint/noise.hpp"

namespace ortholap::view {
namespace {

constexpr Spectrum kPuddleSpectrum{10, 12, 16, 30, 62, 26, 0, 0, 0};
constexpr std::uint64_t kPuddleSeed = 31;
constexpr int kPuddleSteps = 256;
constexpr std::uint32_t kSoakedRgb = 0x05080e;
constexpr std::uint32_t kMirroredSkyRgb = 0x9fb2c6;
constexpr double kSoakedOpacity = 0.42;
constexpr double kPuddleOpacity = 0.4;
constexpr double kLeftClearM = 0.3;  // at each edge, so that its white line still reads at speed

// Premultiplied. The wetter it is, the higher the water stands in the noise.
std::unique_ptr<Texture> water_swatch(const TileCanvas& canvas, double wetness) {
  const double shore = geo::mix(225.0, 128.0, wetness);
  std::array<std::uint32_t, kPuddleSteps> ramp{};
  for (int step = 0; step < kPuddleSteps; ++step) {
    const double depth = 0.3 * geo::ramp(step, shore - 60.0, shore) + 0.7 * geo::ramp(step, shore + 8.0, shore + 34.0);
    ramp[step] = mix_colours(mix_colours(0, kOpaque | kSoakedRgb, kSoakedOpacity * wetness), kOpaque | kMirroredSkyRgb,
                             kPuddleOpacity * depth * std::min(1.0, 3.0 * wetness));
  }
  const std::vector<std::int16_t> noise = tile_noise(canvas.tile(), canvas.texel_m(), kPuddleSpectrum, kPuddleSeed);
  auto texture = std::make_unique<Texture>();
  for (std::size_t i = 0; i < noise.size(); ++i)
    texture->texels[i] = ramp[std::clamp(noise[i] / kNoiseUnit + kPuddleSteps / 2, 0, kPuddleSteps - 1)];
  return texture;
}

void trace_open_road(const RoadView& view, const track::Road& road) {
  const auto edge = [&road](double side) -> Offset {
    return [&road, side](int index) { return side * (road.station(index).side(side).edge_m - kLeftClearM); };
  };
  view.trace_band(view.where(view.stretches(0.0), [&road](int index) { return !road.station(index).tunnel; }),
                  edge(1.0), edge(-1.0));
}

}  // namespace

void paint_wet_road(TileCanvas& canvas, const RoadView& lap, double wetness) {
  trace_open_road(lap, lap.track());
  if (const auto& pits = lap.track().pit_lane()) trace_open_road(lap.of(pits->road), pits->road);
  if (!canvas.path_shows()) return cairo_new_path(canvas.cairo());
  canvas.fill(*water_swatch(canvas, wetness));
}

void dull_for_rain(Texture& texture, double wetness) {
  constexpr std::uint32_t kGloomRgb = 0x27323f;
  const auto share_256 = static_cast<std::uint32_t>(wetness * 0.3 * 256.0);
  for (std::uint32_t& texel : texture.texels) texel = blend(texel, kOpaque | kGloomRgb, share_256);
}

}  // namespace ortholap::view
