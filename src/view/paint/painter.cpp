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

class Painter::Work {
 public:
  Work(const Painter& painter, PaintJob job) : painter_(painter), options_(painter.options_), job_(std::move(job)) {}

  std::shared_ptr<const Texture> step() {
    (this->*next_)();
    return next_ == nullptr ? texture_ : nullptr;
  }

 private:
  void lay_photos() {
    photo_ = use_ == PhotoUse::none ? nullptr : stacked(job_);
    const bool covered = photo_ && use_ != PhotoUse::backdrop && is_opaque(*photo_);
    texture_ = covered ? std::exchange(photo_, nullptr) : std::make_unique<Texture>();
    next_ = !covered ? &Work::compose : options_.paint_track ? &Work::finish : nullptr;
    if (next_ == nullptr) return;
    const geo::TileFrame frame = painter_.frame_of(job_.tile);
    canvas_.emplace(frame, *texture_);
    if (const auto to_tile = options_.paint_track ? painter_.circuit_->to_tile(frame) : std::nullopt)
      road_.emplace(*options_.track, *to_tile, *canvas_);
    if (road_ && !job_.draft) shade_ = HillShade(*canvas_, *road_);
    if (covered) shade_.apply(*texture_, kPhotoShade);
  }

  void compose() {
    const land::Detail detail = job_.draft        ? land::Detail::ground
                                : job_.awaits_map ? land::Detail::mapped
                                                  : land::Detail::full;
    scenery_ = (job_.place ? *job_.place : painter_.unmapped_).scenery(canvas_->frame(), job_.map_zoom, detail);
    coats_.reset(new SceneryJob{*canvas_, scenery_});  // NOLINT(modernize-make-unique): an aggregate, for Clang 14
    next_ = &Work::paint_land;
  }

  bool track_shows() const { return options_.paint_track && scenery_.from_track && options_.track->has_road(); }

  void paint_land() {
    paint_soil(*coats_);
    paint_fields(*coats_);
    if (use_ == PhotoUse::backdrop) tint_by(*photo_, scenery_.climate.ground_rgb, *texture_);
    paint_areas(*coats_);
    shade_.apply(*texture_);  // water is level
    paint_water(*coats_);
    next_ = &Work::paint_streets;
  }

  void paint_streets() {
    paint_ways(*coats_);
    if (track_shows()) paint_verges(*coats_, *options_.track, shade_);
    next_ = job_.draft ? &Work::finish : &Work::paint_things;
  }

  void paint_things() {
    paint_raceways(*coats_);
    paint_boats(*coats_);
    paint_parked_cars(*coats_);
    if (track_shows()) paint_stands(*coats_);
    paint_trees(*canvas_, scenery_.trees);
    paint_some_buildings_ = paint_buildings_in_parts(*coats_);
    next_ = &Work::paint_buildings;
  }

  void paint_buildings() {
    if (!paint_some_buildings_()) next_ = &Work::finish;
  }

  void finish() {
    if (photo_ && use_ != PhotoUse::backdrop) lay_over(*photo_, *texture_);
    const bool light = !coats_ && use_ == PhotoUse::sharp;
    if (road_) paint_road(*canvas_, *road_, light ? Coat::light : Coat::solid, shade_, options_.worn_line_m);
    if (job_.wet_steps > 0 && options_.paint_track) {
      const double wetness = 1.0 * job_.wet_steps / kWetSteps;
      dull_for_rain(*texture_, wetness);
      if (road_) paint_wet_road(*canvas_, *road_, wetness);
    }
    if (options_.night) darken_for_night(*texture_, canvas_->frame(), *painter_.circuit_);
    next_ = nullptr;
  }

  const Painter& painter_;
  const GroundOptions& options_;
  PaintJob job_;
  PhotoUse use_ = painter_.use_of_photos(job_);
  void (Work::*next_)() = &Work::lay_photos;
  std::unique_ptr<Texture> photo_;  // null where it has become the texture
  std::shared_ptr<Texture> texture_;
  std::optional<TileCanvas> canvas_;
  std::optional<RoadView> road_;
  HillShade shade_;
  land::Scenery scenery_;
  std::unique_ptr<SceneryJob> coats_;  // null where photos cover the tile
  std::function<bool()> paint_some_buildings_;
};

Painter::Painting Painter::begin(PaintJob job) const {
  return [work = std::make_shared<Work>(*this, std::move(job))] { return work->step(); };
}

std::shared_ptr<const Texture> Painter::paint(const PaintJob& job) const {
  for (Work work(*this, job);;) {
    if (std::shared_ptr<const Texture> texture = work.step()) return texture;
  }
}

}  // namespace ortholap::view
