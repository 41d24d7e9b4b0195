#include "view/paint/painter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "land/circuit/circuit.hpp"
#include "view/paint/floodlight.hpp"
#include "view/paint/road_paint.hpp"
#include "view/paint/scenery_paint.hpp"
#include "view/paint/texture.hpp"
#include "view/paint/trees.hpp"
#include "view/paint/wet_paint.hpp"

namespace ortholap::view {
namespace {

constexpr double kSharpPixelM = 1.3;       // zoom 17 and deeper: a road shows in the photo
constexpr double kBackdropPixelM = 2.5;    // zoom 15 and coarser
constexpr double kSmearEnlargement = 4.0;  // a backdrop enlarged this much only tints the painted ground
constexpr std::int16_t kTint128ths = 40;   // with more, a town in the photo blotches the fields
constexpr double kPhotoShade = 0.6;        // a photo has some shade of its own

void lay_over(const Texture& upper, Texture& lower) {
  draw::Canvas canvas(lower.row(0), {Texture::kSide, Texture::kSide}, Texture::kStride);
  set_source_pixels(canvas.cairo(), upper.row(0), Texture::kSide);
  cairo_paint(canvas.cairo());
}

// The photos of a job, laid over each other.
std::unique_ptr<Texture> stacked(const PaintJob& job) {
  auto stack = std::make_unique<Texture>();
  resample(job.tile, job.photos.back(), *stack);
  for (auto layer = job.photos.rbegin() + 1; layer != job.photos.rend(); ++layer) {
    const auto upper = std::make_unique<Texture>();
    resample(job.tile, *layer, *upper);
    lay_over(*upper, *stack);
  }
  return stack;
}

bool is_opaque(const Texture& texture) {
  std::uint32_t common = kOpaque;
  for (const std::uint32_t texel : texture.texels) common &= texel;
  return common == kOpaque;
}

// Moves each texel of `ground` by a share of how far the photo lies from the colour `mean`, which keeps its grain.
void tint_by(const Texture& photo, std::uint32_t mean, Texture& ground) {
  const auto filled = std::make_unique<Texture>();
  filled->texels.fill(kOpaque | mean);
  std::array<std::uint32_t, Texture::kSide> flat{};
  flat.fill(kOpaque | mean);
  lay_over(photo, *filled);
  const auto* from = reinterpret_cast<const std::uint8_t*>(flat.data());
  for (int y = 0; y < Texture::kSide; ++y) {
    const auto* to = reinterpret_cast<const std::uint8_t*>(filled->row(y));
    auto* bytes = reinterpret_cast<std::uint8_t*>(ground.row(y));
    for (std::size_t i = 0; i < sizeof flat; ++i) {
      const auto shifted =
          static_cast<std::int16_t>(bytes[i] + (static_cast<std::int16_t>((to[i] - from[i]) * kTint128ths) >> 7));
      bytes[i] = static_cast<std::uint8_t>(std::clamp<std::int16_t>(shifted, 0, 255));
    }
  }
}

}  // namespace

Painter::Painter(GroundOptions options)
    : options_(std::move(options)),
      world_m_(geo::parallel_m(options_.home.origin().lat_deg)),
      circuit_(std::make_shared<land::Circuit>(options_.home, options_.track)),
      unmapped_({}, 0, circuit_, {options_.ground_rgb.value_or(land::kMeadowRgb)}) {}

void Painter::paint_scenery(const PaintJob& job, const Texture* backdrop, const HillShade& shade,
                            TileCanvas& canvas) const {
  const land::Detail detail = job.draft        ? land::Detail::ground
                              : job.awaits_map ? land::Detail::mapped
                                               : land::Detail::full;
  const land::Scenery scenery = (job.place ? *job.place : unmapped_).scenery(canvas.frame(), job.map_zoom, detail);
  const bool track_shows = options_.paint_track && scenery.from_track && options_.track->has_road();
  SceneryJob coats{canvas, scenery};
  paint_soil(coats);
  paint_fields(coats);
  if (backdrop) tint_by(*backdrop, scenery.climate.ground_rgb, canvas.texture());
  paint_areas(coats);
  shade.apply(canvas.texture());  // water is level
  paint_water(coats);
  paint_ways(coats);
  if (track_shows) paint_verges(coats, *options_.track, shade);
  if (job.draft) return;
  paint_raceways(coats);
  paint_boats(coats);
  paint_parked_cars(coats);
  if (track_shows) paint_stands(coats);
  paint_trees(canvas, scenery.trees);
  paint_buildings(coats);
}

Painter::PhotoUse Painter::use_of_photos(const PaintJob& job) const {
  if (job.photos.empty()) return PhotoUse::none;
  const double times = enlargement(job.tile, job.photos.front());
  const double pixel_m = frame_of(job.tile).pixel_m() * times;
  if (options_.paint_track && pixel_m > kBackdropPixelM && times >= kSmearEnlargement) return PhotoUse::backdrop;
  return pixel_m < kSharpPixelM && !options_.track->walled() ? PhotoUse::sharp : PhotoUse::soft;
}

bool Painter::shows_scenery(const PaintJob& job) const {
  return use_of_photos(job) <= PhotoUse::backdrop || !job.photos.back().middle().opaque;
}

bool Painter::shows_photo_at(const PaintJob& job, geo::MercatorPoint point) const {
  return use_of_photos(job) > PhotoUse::backdrop &&
         std::any_of(job.photos.begin(), job.photos.end(), [point](const PhotoLayer& layer) {
           const land::Image& image = layer.middle();
           const geo::Vec2 share = geo::share_of_tile(point, layer.zoom) * image.width;
           return image.pixels[static_cast<int>(share.y) * image.width + static_cast<int>(share.x)] >= 0x80000000U;
         });
}

std::shared_ptr<const Texture> Painter::paint(const PaintJob& job) const {
  const geo::TileFrame frame = frame_of(job.tile);
  const PhotoUse use = use_of_photos(job);
  const bool backdrop = use == PhotoUse::backdrop;
  std::unique_ptr<Texture> photo = use == PhotoUse::none ? nullptr : stacked(job);
  const bool covered = photo && !backdrop && is_opaque(*photo);
  if (covered && !options_.paint_track) return photo;

  std::shared_ptr<Texture> texture = covered ? std::exchange(photo, nullptr) : std::make_unique<Texture>();
  TileCanvas canvas(frame, *texture);
  const auto to_tile = options_.paint_track ? circuit_->to_tile(frame) : std::nullopt;
  const auto road = to_tile ? std::optional(RoadView(*options_.track, *to_tile, canvas)) : std::nullopt;
  const HillShade shade = road && !job.draft ? HillShade(canvas, *road) : HillShade();
  if (covered) shade.apply(*texture, kPhotoShade);
  if (!covered) paint_scenery(job, backdrop ? photo.get() : nullptr, shade, canvas);
  if (photo && !backdrop) lay_over(*photo, *texture);
  const bool light = covered && use == PhotoUse::sharp;
  if (road) paint_road(canvas, *road, light ? Coat::light : Coat::solid, shade, options_.worn_line_m);
  if (job.wet_steps > 0 && options_.paint_track) {
    const double wetness = 1.0 * job.wet_steps / kWetSteps;
    dull_for_rain(*texture, wetness);
    if (road) paint_wet_road(canvas, *road, wetness);
  }
  if (options_.night) darken_for_night(*texture, frame, *circuit_);
  return texture;
}

}  // namespace ortholap::view
