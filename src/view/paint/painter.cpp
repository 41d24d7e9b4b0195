#include "view/paint/painter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "view/paint/city.hpp"
#include "view/paint/country.hpp"
#include "view/paint/material.hpp"
#include "view/paint/pixel.hpp"
#include "view/paint/road_paint.hpp"
#include "view/paint/stands.hpp"

namespace ortholap::view {
namespace {

constexpr double kSharpPixelM = 1.3;       // zoom 17 and deeper: a road shows in the photo
constexpr double kBackdropPixelM = 2.5;    // zoom 15 and coarser
constexpr double kSmearEnlargement = 4.0;  // a backdrop enlarged this much only tints the painted ground
// In 128ths. With more, a town in the photo blotches the fields and the roofs.
constexpr std::int16_t kCountryTint = 40;
constexpr std::int16_t kTownTint = 24;
constexpr double kTrackReachM = 3000.0;  // a street circuit's town ends this far from it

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

// Adds to each texel of `ground` a share of how far the same texel of `other` lies from the colour `mean`.
void shift_colours(const Texture& other, std::uint32_t mean, std::int16_t share_128, Texture& ground) {
  std::array<std::uint32_t, Texture::kSide> flat{};
  flat.fill(kOpaque | mean);
  const auto* from = reinterpret_cast<const std::uint8_t*>(flat.data());
  for (int y = 0; y < Texture::kSide; ++y) {
    const auto* to = reinterpret_cast<const std::uint8_t*>(other.row(y));
    auto* bytes = reinterpret_cast<std::uint8_t*>(ground.row(y));
    for (std::size_t i = 0; i < sizeof flat; ++i) {
      const auto shifted =
          static_cast<std::int16_t>(bytes[i] + (static_cast<std::int16_t>((to[i] - from[i]) * share_128) >> 7));
      bytes[i] = static_cast<std::uint8_t>(std::clamp<std::int16_t>(shifted, 0, 255));
    }
  }
}

// Moves the painted ground's colours towards the photo's, and keeps its grain.
void tint_by(const Texture& photo, std::uint32_t mean, std::int16_t share_128, Texture& ground) {
  const auto filled = std::make_unique<Texture>();
  filled->texels.fill(kOpaque | mean);
  lay_over(photo, *filled);
  shift_colours(*filled, mean, share_128, ground);
}

}  // namespace

Painter::Painter(GroundOptions options)
    : options_(std::move(options)),
      world_m_(geo::pixel_size(options_.home.origin().lat_deg, 0).east_west_m * geo::kTilePixels),
      stands_(plan_stands(*options_.track)),
      track_low_(options_.track->def().grid.position),
      track_high_(track_low_) {
  const auto include = [this](geo::Vec2 point) {
    track_low_ = {std::min(track_low_.x, point.x), std::min(track_low_.y, point.y)};
    track_high_ = {std::max(track_high_.x, point.x), std::max(track_high_.y, point.y)};
  };
  for (const track::Station& station : options_.track->stations()) include(station.position);
  for (const track::Gate& gate : options_.track->gates()) include(gate.left);
}

std::optional<RoadView> Painter::road_on(const Sheet& sheet) const {
  // The track's frame is no use on the far side of the Earth, so the first test is made in Mercator.
  const geo::MercatorPoint middle = geo::point_in(sheet.tile(), 0.5, 0.5);
  const geo::MercatorPoint track = geo::to_mercator(options_.home.to_wpos(geo::mix(track_low_, track_high_, 0.5)));
  const double apart_m = std::hypot(std::remainder(middle.x - track.x, 1.0), middle.y - track.y) * world_m_;
  const double sheet_m = sheet.texel_m() * Texture::kSide;
  if (apart_m > distance(track_low_, track_high_) + kTrackReachM + sheet_m) return std::nullopt;

  // A patch is true only near its centre, and on a sheet of many kilometres it is the track that must be in place.
  geo::Vec2 centre = geo::mix(track_low_, track_high_, 0.5);
  if (sheet_m < 2.0 * kTrackReachM + distance(track_low_, track_high_))
    centre = options_.home.to_local(geo::from_mercator(middle));
  return RoadView(*options_.track, stands_, geo::MercatorPatch(options_.home, centre), sheet);
}

void Painter::paint_country(Sheet& sheet, const RoadView* road, const Texture* tint, bool draft) const {
  spread(Material::meadow, sheet, sheet.texture());
  Grove grove(sheet, road);
  if (!draft) paint_fields(sheet, grove);
  if (tint) tint_by(*tint, mean_colour(Material::meadow), kCountryTint, sheet.texture());
  if (road && options_.paint_track) {
    paint_lawn(sheet, *road);
    if (draft) return;
    paint_stands(sheet, *road, stands_);
    plant_roadside(sheet, *road, grove);
  }
  grove.draw();
}

void Painter::paint_town(Sheet& sheet, const RoadView& road, const Texture* tint, bool draft) const {
  const std::uint32_t mean = mean_colour(Material::paving);
  sheet.texture().texels.fill(kOpaque | mean);
  Grove grove(sheet, &road);
  if (!draft) {
    paint_streets(sheet, road);
    paint_buildings(sheet, road, grove);
    if (options_.paint_track) paint_stands(sheet, road, stands_);
  }
  // Grain and tint come last, so that they weather the roofs too.
  shift_colours(*swatch(Material::paving, sheet), mean, 127, sheet.texture());
  if (tint) tint_by(*tint, mean, kTownTint, sheet.texture());
  grove.draw();
}

std::shared_ptr<const Texture> Painter::paint(const PaintJob& job) const {
  std::unique_ptr<Texture> photo;
  double pixel_m = 0.0;
  bool backdrop = false;
  if (!job.photos.empty()) {
    photo = stacked(job);
    const double times = enlargement(job.tile, job.photos.front());
    pixel_m = std::ldexp(world_m_ / geo::kTilePixels, -job.tile.z) * times;
    backdrop = options_.paint_track && pixel_m > kBackdropPixelM && times >= kSmearEnlargement;
  }
  const bool covered = photo && !backdrop && is_opaque(*photo);
  if (covered && !options_.paint_track) return photo;

  std::shared_ptr<Texture> texture = covered ? std::exchange(photo, nullptr) : std::make_unique<Texture>();
  Sheet sheet(job.tile, world_m_, *texture);
  const std::optional<RoadView> road = road_on(sheet);
  const Texture* tint = backdrop ? photo.get() : nullptr;
  if (!covered && road && options_.track->walled()) {
    paint_town(sheet, *road, tint, job.draft);
  } else if (!covered) {
    paint_country(sheet, road ? &*road : nullptr, tint, job.draft);
  }
  if (photo && !backdrop) lay_over(*photo, *texture);
  if (road && options_.paint_track) {
    const bool light = covered && pixel_m < kSharpPixelM && !options_.track->walled();
    paint_road(sheet, *road, light ? Coat::light : Coat::solid, options_.worn_line_m);
  }
  return texture;
}

}  // namespace ortholap::view
