#include "view/ground/map_feed.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tiles/reach.hpp"
#include "view/ground/tile_choice.hpp"

namespace ortholap::view {
namespace {

constexpr double kMostMapTilesAcross = 7.0;  // a wider view takes a coarser zoom of the map, if there is one
constexpr std::size_t kMostMapTiles = 64;
constexpr int kMostMapZoomsDeeper = 4;  // than the tile that is painted
constexpr int kCoarsestMappedDraft = 15;
constexpr double kMapKeptM = 2400.0;  // from the car: a tile stays a while after it is last wanted

bool holds(const std::vector<geo::TileId>& tiles, geo::TileId tile) {
  return std::find(tiles.begin(), tiles.end(), tile) != tiles.end();
}

bool has_any_beyond(const std::vector<geo::TileId>& tiles, const std::vector<geo::TileId>& known) {
  return std::any_of(tiles.begin(), tiles.end(), [&](geo::TileId tile) { return !holds(known, tile); });
}

bool overlap(geo::TileId a, geo::TileId b) {
  const int zoom = std::min(a.z, b.z);
  return a.ancestor(zoom) == b.ancestor(zoom);
}

}  // namespace

bool MapBasis::overturns(const MapBasis& before) const {
  return has_any_beyond(under, before.under) || (before.incomplete && !incomplete) || climate != before.climate;
}

bool MapBasis::improves(const MapBasis& before) const {
  return overturns(before) || has_any_beyond(beside, before.beside);
}

MapFeed::MapFeed(const land::Streams& streams, const Painter& painter, std::optional<std::uint32_t> ground_rgb)
    : map_(streams.map()),
      photos_(streams.photos()),
      painter_(painter),
      climate_stated_(ground_rgb),
      place_(std::make_shared<land::Place>(land::LoadedMap{}, 0, painter.circuit(),
                                           land::Climate{ground_rgb.value_or(land::kMeadowRgb)})) {}

bool MapFeed::is_wanted(geo::TileId tile) const { return holds(wanted_, tile); }

void MapFeed::want_round(geo::MercatorPoint centre, double radius_m, int zoom) {
  const double world_m = geo::parallel_m(geo::from_mercator(centre).lat_deg);
  const double radius = std::min(radius_m / world_m, std::ldexp(kMostMapTilesAcross, -zoom));
  std::vector<geo::TileId> tiles = tiles_round(centre, radius, zoom);
  std::sort(tiles.begin(), tiles.end(),
            [centre](geo::TileId a, geo::TileId b) { return distance_to(a, centre) < distance_to(b, centre); });
  for (const geo::TileId tile : tiles) {
    if (wanted_.size() < kMostMapTiles && tile.on_map() && !is_wanted(tile.wrapped()))
      wanted_.push_back(tile.wrapped());
  }
}

std::span<const geo::TileId> MapFeed::choose(const MapNeed& need) {
  car_ = need.car;
  wanted_.clear();
  view_zoom_ = detail_zoom_ = std::min(map_.max_zoom(), std::max(tiles::kMapZoom, map_.min_zoom()));
  if (detail_zoom_ < 0) return wanted_;

  const double lat_deg = geo::from_mercator(car_).lat_deg;
  const double world_m = geo::parallel_m(lat_deg);
  const double reach_m = tiles::photo_reach_m(lat_deg, tiles::kBaseZoom);
  const double from_car_m =
      geo::length({std::remainder(need.centre.x - car_.x, 1.0), need.centre.y - car_.y}) * world_m;
  const bool wide = from_car_m + need.view_radius_m > reach_m;
  while (wide && view_zoom_ > map_.min_zoom() &&
         std::ldexp(2.0 * need.view_radius_m / world_m, view_zoom_) > kMostMapTilesAcross)
    --view_zoom_;
  if (need.drives || !wide) want_round(car_, wide ? land::kMapReachM : reach_m, detail_zoom_);
  if (wide) want_round(need.centre, std::max(need.view_radius_m, reach_m), view_zoom_);
  for (const geo::TileId tile : need.others) {
    if (!is_wanted(tile)) wanted_.push_back(tile);
  }
  return wanted_;
}

land::Climate MapFeed::climate_at_car() {
  const land::Climate before = place_->climate();
  const auto photo = climate_stated_ ? std::nullopt : photos_.best(geo::tile_at(car_, tiles::kBaseZoom));
  if (!photo || std::exchange(climate_photo_, photo->id) == photo->id) return before;
  // Every change repaints the ground, so one desert keeps one colour.
  const std::optional<land::Climate> seen = land::climate_of_photo(photo->content->pixels);
  return seen && seen->arid() != before.arid() ? *seen : before;
}

void MapFeed::take_in() {
  land::LoadedMap loaded;
  pending_.clear();
  for (const geo::TileId tile : wanted_) {
    if (auto content = map_.exact(tile)) {
      loaded.emplace(tile, std::move(content));
    } else if (map_.pending(tile)) {
      pending_.push_back(tile);
    }
  }
  const double kept = kMapKeptM / geo::parallel_m(geo::from_mercator(car_).lat_deg);
  for (const auto& entry : place_->map()) {
    if (entry.first.z == detail_zoom_ && distance_to(entry.first, car_) < kept) loaded.insert(entry);
  }
  const land::Climate climate = climate_at_car();
  const int zoom = std::max(detail_zoom_, 0);
  if (loaded != place_->map() || climate != place_->climate() || zoom != place_->zoom())
    place_ = std::make_shared<land::Place>(std::move(loaded), zoom, painter_.circuit(), climate);
}

bool MapFeed::awaited(geo::TileId tile) const {
  return std::any_of(pending_.begin(), pending_.end(), [tile](geo::TileId other) { return overlap(tile, other); });
}

void MapFeed::add_to(PaintJob& job) const {
  job.place = place_;
  job.awaits_map = awaited(job.tile);
  if (view_zoom_ - job.tile.z > kMostMapZoomsDeeper || (job.draft && job.tile.z < kCoarsestMappedDraft)) return;
  job.map_zoom = view_zoom_;
  if (job.awaits_map || place_->map().empty()) return;
  // Beyond what has been asked for, the map very likely goes on.
  const geo::TileFrame frame = painter_.frame_of(job.tile);
  for (const geo::TileId tile : land::tiles_in(frame, frame.bounds(-frame.pixel_m()), view_zoom_))
    job.awaits_map = job.awaits_map || (!is_wanted(tile) && !place_->map().contains(tile));
}

MapBasis MapFeed::basis_of(const PaintJob& job) const {
  MapBasis basis{.incomplete = job.awaits_map, .climate = job.place->climate()};
  if (job.map_zoom < 0) return basis;
  const geo::TileFrame frame = painter_.frame_of(job.tile);
  for (const land::PlacedTile& placed :
       land::loaded_in(job.place->map(), frame, frame.bounds(land::kMapReachM), job.map_zoom))
    (overlap(job.tile, placed.id.wrapped()) ? basis.under : basis.beside).push_back(placed.id.wrapped());
  return basis;
}

}  // namespace ortholap::view
