#include "view/paint/sky.hpp"

#include <cmath>
#include <memory>
#include <mutex>

#include "geo/easing.hpp"
#include "geo/units.hpp"
#include "view/camera/lens.hpp"
#include "view/paint/noise.hpp"
#include "view/paint/texture.hpp"

namespace ortholap::view {
namespace {

// The sky is a ring of tiles, which runs clockwise round the compass.
constexpr int kSkyZoom = 4;
constexpr int kSkyTiles = 1 << kSkyZoom;
constexpr std::size_t kSkyLights = std::size_t{2} * (kCloudSteps + 1);  // by day and by night
constexpr int kSkyHorizonTexel = 216;
constexpr std::uint32_t kHazeRgb = 0xbbd0dd;
constexpr std::uint32_t kZenithRgb = 0x4d8fdc;
constexpr int kMistFoot = 7;  // texels below the horizon, where the ground's haze ends
constexpr double kMistTexels = 12.0;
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

std::uint32_t clouded(std::uint32_t clear, double height_texels, double cloud, double cloud_above) {
  const double cover = std::clamp((cloud - 8.0) / 45.0, 0.0, 1.0);
  const double fade =
      std::clamp(height_texels / 40.0, 0.0, 1.0) * std::clamp((kCloudRows - height_texels) / 30.0, 0.0, 1.0);
  const std::uint32_t lit = kOpaque | mix_colours(0xffffff, 0xc3d0e0, 0.25 + (cloud_above - cloud) / 50.0);
  return mix_colours(clear, lit, geo::smooth_step(cover) * fade * 0.92);
}

// The height of the tower at that texel of the ring. Near towers are wider and fewer.
double tower_texels(int x, bool near) {
  const int round_ring = x & (kSkyTiles * geo::kTilePixels - 1);
  const double district = std::abs(std::sin(geo::kPi * 7.0 * round_ring / (kSkyTiles * geo::kTilePixels)));
  Dice dice(round_ring / (near ? 8 : 5), near ? 1 : 0, 11);
  const double tall = dice.share();
  return (near ? 1.0 : 5.0) + tall * tall * tall * (8.0 + 30.0 * district);
}

std::uint32_t after_dark(std::uint32_t day) {
  const auto channel = [day](unsigned shift, double share) {
    return static_cast<std::uint32_t>((day >> shift & 0xffU) * share) << shift;
  };
  return channel(16, 0.17) | channel(8, 0.18) | channel(0, 0.3);
}

// A little of the clouds' shapes is left, as lighter and darker grey.
std::uint32_t in_light_of(Sky sky, std::uint32_t rgb) {
  constexpr std::uint32_t kRainCloudRgb = 0x76808a;
  const std::uint32_t grey = mix_colours(kRainCloudRgb, (rgb >> 16U & 0xffU) * 0x010101U, 0.2);
  const std::uint32_t day = mix_colours(rgb & ~kOpaque, grey, 1.0 * sky.cloud_steps / kCloudSteps);
  return sky.night ? after_dark(day) : day;
}

std::size_t light_index(Sky sky) { return 2 * static_cast<std::size_t>(sky.cloud_steps) + (sky.night ? 1 : 0); }

std::unique_ptr<Texture> paint_sky(int index, Sky sky) {
  const std::vector<std::int16_t> clouds = tile_noise({kSkyZoom, index, 3}, 1.0, kCloudSpectrum, 8);
  const std::vector<std::int16_t> hills = tile_noise({kSkyZoom, index, 9}, 1.0, kHillSpectrum, 9);
  const auto read = [](const std::vector<std::int16_t>& noise, int x, int y) {
    return static_cast<double>(noise[std::min(y, Texture::kSide - 1) * Texture::kSide + x]) / kNoiseUnit;
  };
  auto texture = std::make_unique<Texture>();
  for (int y = 0; y < Texture::kSide; ++y) {
    const int height = std::max(kSkyHorizonTexel - y, 0);
    const std::uint32_t clear = kOpaque | mix_colours(kHazeRgb, kZenithRgb, 1.0 - std::exp(-height / kBlueingTexels));
    std::fill_n(texture->row(y), Texture::kSide, clear);
    for (int x = 0; height > 0 && height < kCloudRows && x < Texture::kSide; ++x) {
      texture->row(y)[x] = clouded(clear, height, read(clouds, x, 2 * height), read(clouds, x, 2 * height + 6));
    }
  }
  for (const Ridge& ridge : kRidges) {
    if (sky.skyline == Skyline::none) break;
    for (int x = 0; x < Texture::kSide; ++x) {
      const double hill = ridge.mean_texels + read(hills, x, ridge.noise_row) / 9.0;
      const double top =
          kSkyHorizonTexel - (sky.skyline == Skyline::towers
                                  ? tower_texels(index * geo::kTilePixels + x - 1, &ridge == &kRidges.back())
                                  : hill);
      for (int y = static_cast<int>(top); y < kSkyHorizonTexel + kMistFoot; ++y) {
        const std::uint32_t misted = mix_colours(kHazeRgb, ridge.rgb, (kSkyHorizonTexel + kMistFoot - y) / kMistTexels);
        texture->row(y)[x] = mix_colours(texture->row(y)[x], kOpaque | misted, y + 1.0 - top);
      }
    }
  }
  for (std::uint32_t& texel : texture->texels) texel = kOpaque | in_light_of(sky, texel);
  return texture;
}

const Texture& sky_tile(int index, Sky sky) {
  constexpr std::size_t kAllRings = 3 * kSkyLights * kSkyTiles;
  static std::array<std::unique_ptr<Texture>, kAllRings> tiles;
  static std::array<std::once_flag, kAllRings> made;
  const int wrapped = index & (kSkyTiles - 1);
  const std::size_t slot =
      wrapped + kSkyTiles * (kSkyLights * static_cast<std::size_t>(sky.skyline) + light_index(sky));
  std::call_once(made[slot], [=] { tiles[slot] = paint_sky(wrapped, sky); });
  return *tiles[slot];
}

// Above the ring the sky goes on as it is at its top.
const Texture& zenith_tile(Sky sky) {
  static std::array<std::unique_ptr<Texture>, kSkyLights> tiles;
  static std::array<std::once_flag, kSkyLights> made;
  const std::size_t slot = light_index(sky);
  std::call_once(made[slot], [=] {
    tiles[slot] = std::make_unique<Texture>();
    tiles[slot]->texels.fill(sky_tile(0, sky).row(0)[0]);
  });
  return *tiles[slot];
}

}  // namespace

std::uint32_t haze_rgb(Sky sky) { return in_light_of(sky, kHazeRgb); }

// The ring is laid flat on the screen, true at the middle of the horizon.
render::Backdrop sky_backdrop(const Camera& camera, Sky sky) {
  const double focal_px = Lens(camera).focal_px();
  const double texels_per_rad = kSkyTiles * geo::kTilePixels / (2.0 * geo::kPi);
  const double per_pixel = texels_per_rad * std::cos(camera.down_rad) / focal_px;
  const geo::Vec2 middle{std::atan2(camera.up.x, camera.up.y) * texels_per_rad,
                         kSkyHorizonTexel + focal_px * std::tan(camera.down_rad) * per_pixel};
  const double reach = std::hypot(camera.size.width, camera.size.height) / 2.0 * per_pixel;
  if (middle.y - reach > geo::kTilePixels) return {.fill_rgb = haze_rgb(sky)};

  render::Layer layer{.zoom = kSkyZoom};
  layer.first_y = std::min(static_cast<int>(std::floor((middle.y - reach) / geo::kTilePixels)), 0);
  layer.height = 1 - layer.first_y;
  layer.first_x = static_cast<int>(std::floor((middle.x - reach) / geo::kTilePixels));
  layer.width = static_cast<int>(std::floor((middle.x + reach) / geo::kTilePixels)) - layer.first_x + 1;
  layer.cells.assign(static_cast<std::size_t>(layer.width) * -layer.first_y, {&zenith_tile(sky)});
  for (int column = 0; column < layer.width; ++column) layer.cells.push_back({&sky_tile(layer.first_x + column, sky)});
  const geo::Vec2 at_middle = middle - layer.corner();
  const geo::Vec2 half{camera.size.width / 2.0, camera.size.height / 2.0};
  const geo::Vec2 unlean{std::cos(camera.lean_rad), -std::sin(camera.lean_rad)};
  const auto texel_at = [=](draw::Point pixel) {
    return at_middle + rotated(geo::Vec2{pixel.x, pixel.y} - half, unlean) * per_pixel;
  };
  return {{{std::move(layer)}}, texel_at, haze_rgb(sky)};
}

}  // namespace ortholap::view
