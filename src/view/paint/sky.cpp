#include "view/paint/sky.hpp"

#include <cmath>
#include <memory>
#include <mutex>

#include "view/paint/noise.hpp"
#include "view/paint/pixel.hpp"

namespace ortholap::view {
namespace {

constexpr std::uint32_t kZenithRgb = 0x4d8fdc;
constexpr double kBlueingTexels = 62.0;
constexpr int kCloudRows = Texture::kSide / 2;  // two rows of noise to each of sky: distant clouds look flattened

// For noise whose texel counts as a metre, so the last four steps are cells of 16 to 1,024 texels.
constexpr Spectrum kCloudSpectrum{0, 0, 0, 3, 14, 48, 110, 30, 0};
constexpr Spectrum kHillSpectrum{0, 0, 0, 0, 4, 20, 80, 120, 0};

struct Ridge {
  int noise_row;
  double mean_texels;
  std::uint32_t rgb;
};
constexpr std::array<Ridge, 2> kRidges{{{10, 13.0, 0x9db7cf}, {240, 5.0, 0x86a5b4}}};

std::uint32_t sky_colour(double height_texels, double cloud, double cloud_above) {
  const std::uint32_t clear = mix_colours(kHazeRgb, kZenithRgb, 1.0 - std::exp(-height_texels / kBlueingTexels));
  const double cover = std::clamp((cloud - 8.0) / 45.0, 0.0, 1.0);
  const double fade =
      std::clamp(height_texels / 40.0, 0.0, 1.0) * std::clamp((kCloudRows - height_texels) / 30.0, 0.0, 1.0);
  const std::uint32_t lit = mix_colours(0xffffff, 0xc3d0e0, 0.25 + (cloud_above - cloud) / 50.0);
  return mix_colours(clear, lit, cover * cover * (3.0 - 2.0 * cover) * fade * 0.92);
}

std::unique_ptr<Texture> paint_sky(int index) {
  const std::vector<std::int16_t> clouds = tile_noise({kSkyZoom, index, 3}, 1.0, kCloudSpectrum, 8);
  const std::vector<std::int16_t> hills = tile_noise({kSkyZoom, index, 9}, 1.0, kHillSpectrum, 9);
  const auto read = [](const std::vector<std::int16_t>& noise, int x, int y) {
    return static_cast<double>(noise[std::clamp(y, 0, Texture::kSide - 1) * Texture::kSide + x]) / kNoiseUnit;
  };
  auto texture = std::make_unique<Texture>();
  for (int y = 0; y < Texture::kSide; ++y) {
    const int height = std::max(kSkyHorizonTexel - y, 0);
    for (int x = 0; x < Texture::kSide; ++x) {
      std::uint32_t colour = sky_colour(height, read(clouds, x, 2 * height), read(clouds, x, 2 * height + 6));
      for (const Ridge& ridge : kRidges) {
        const double top = ridge.mean_texels + read(hills, x, ridge.noise_row) / 9.0;
        const double mist = std::clamp((kSkyHorizonTexel + 6.0 - y) / 18.0, 0.0, 1.0);
        if (y > kSkyHorizonTexel - top - 1.0)
          colour = mix_colours(colour, mix_colours(kHazeRgb, ridge.rgb, mist), y - (kSkyHorizonTexel - top - 1.0));
      }
      texture->row(y)[x] = kOpaque | colour;
    }
  }
  return texture;
}

}  // namespace

const Texture& sky_tile(int index) {
  static std::array<std::unique_ptr<Texture>, kSkyTiles> ring;
  static std::array<std::once_flag, kSkyTiles> made;
  const int wrapped = index & (kSkyTiles - 1);
  std::call_once(made[wrapped], [wrapped] { ring[wrapped] = paint_sky(wrapped); });
  return *ring[wrapped];
}

}  // namespace ortholap::view
