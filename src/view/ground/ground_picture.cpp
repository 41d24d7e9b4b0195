#include "view/ground/ground_picture.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "draw/theme.hpp"

namespace ortholap::view {
namespace {

constexpr double kClearShare = 0.05;  // of the lens's reach, before the haze begins
constexpr double kSightShareInRain = 0.5;
constexpr double kLowestScale = 2.0 / 3.0;
constexpr double kLitWindows = 0.45;

geo::Vec2 texel_in(const render::Layer& layer, geo::MercatorPoint point) {
  return geo::Vec2{point.x, point.y} * std::ldexp(geo::kTilePixels, layer.zoom) - layer.corner();
}

// True at the middle of the footprint, and within a pixel all over it.
render::DrapeLevel drape_level(const Projection& projection, const Footprint& footprint, const render::Layer& layer,
                               geo::Vec2 origin) {
  const geo::Vec2 middle =
      geo::mix(footprint.corners[0] + footprint.corners[1], footprint.corners[2] + footprint.corners[3], 0.5) / 2.0;
  const auto texel = [&](geo::Vec2 step) { return texel_in(layer, projection.mercator_at(middle + step)); };
  const geo::Vec2 east = (texel({1.0, 0.0}) - texel({-1.0, 0.0})) / 2.0;
  const geo::Vec2 north = (texel({0.0, 1.0}) - texel({0.0, -1.0})) / 2.0;
  const auto moved = [&](geo::Vec2 metres) { return east * metres.x + north * metres.y; };
  const geo::Vec2 at_origin = texel({}) + moved(origin - projection.camera().centre - middle);
  return {.u = {at_origin.x, {east.x, north.x}},
          .v = {at_origin.y, {east.y, north.y}},
          .until_m = projection.camera().from_above() ? std::numeric_limits<float>::max() : footprint.until_m,
          .taps = footprint.taps,
          .tap_step = moved(projection.camera().up * footprint.tap_m)};
}

}  // namespace

render::Layer layer_holding(std::span<const geo::TileId> tiles,
                            const std::function<render::Cell(geo::TileId)>& cell_for) {
  const auto [west, east] = std::minmax_element(tiles.begin(), tiles.end(), [](auto a, auto b) { return a.x < b.x; });
  render::Layer layer{west->z, west->x, tiles.front().y, east->x - west->x + 1, tiles.back().y - tiles.front().y + 1};
  layer.cells.resize(static_cast<std::size_t>(layer.width) * layer.height);
  for (const geo::TileId tile : tiles)
    layer.cells[(tile.y - layer.first_y) * layer.width + tile.x - layer.first_x] = cell_for(tile);
  return layer;
}

render::DrawList ground_picture(const Projection& projection, std::span<const Footprint> footprints,
                                const render::Mosaic& mosaic, Sky sky) {
  const Camera& camera = projection.camera();
  const Lens lens(camera);
  render::DrawList list{.viewport = {0.0, 0.0, 1.0 * camera.size.width, 1.0 * camera.size.height},
                        .origin = render::origin_near(lens.eye().on_map())};
  list.camera = lens.matrix(list.origin);
  list.drape = {.mosaic = mosaic, .ahead_m = {dot(list.origin - lens.eye().on_map(), camera.up), camera.up}};
  for (std::size_t layer = 0; layer < mosaic.layers.size(); ++layer) {
    const Footprint& footprint = footprints[std::min(layer, footprints.size() - 1)];
    list.drape.levels.push_back(drape_level(projection, footprint, mosaic.layers[layer], list.origin));
  }
  if (sky.night) list.windows = {.rgb = 0x0c1018, .lit_share = kLitWindows};
  if (camera.from_above()) {
    render::Layer finest = mosaic.layers.front();
    finest.cells.clear();
    const auto texel_at = [projection, finest](draw::Point pixel) {
      return texel_in(finest, projection.mercator_at(projection.offset_at(pixel)));
    };
    list.backdrop = {mosaic, texel_at, draw::theme::kBackground.rgb};
  } else {
    list.backdrop = sky_backdrop(camera, sky);
    const double sight_m = lens.reach_m() * geo::mix(1.0, kSightShareInRain, 1.0 * sky.cloud_steps / kCloudSteps);
    list.haze = {haze_rgb(sky), kClearShare * sight_m, sight_m};
    list.lowest_scale = kLowestScale;
  }
  return list;
}

}  // namespace ortholap::view
