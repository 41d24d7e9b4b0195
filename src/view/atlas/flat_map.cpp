#include "view/atlas/flat_map.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "draw/theme.hpp"
#include "geo/tile_frame.hpp"
#include "view/ground/ground_picture.hpp"
#include "view/ground/tile_store.hpp"

namespace ortholap::view {
namespace {

constexpr std::size_t kSpareMapTiles = 160;  // 42 MB, so that a step back or out finds its tiles
constexpr double kAheadPx = 160.0;           // painted beyond each side, for the next drag
constexpr double kMostScaleError = 0.05;
constexpr double kSceneryZoom = 12.0;  // in a wider view, nothing shows its size

// Row by row. Their x runs on unbroken across the antimeridian.
std::vector<geo::TileId> tiles_in_window(const MapWindow& window, int zoom, double margin_px) {
  const draw::Rect area = window.bounds().inset(-margin_px);
  const geo::MercatorPoint first = window.point_at({area.x, area.y});
  const geo::MercatorPoint last = window.point_at({area.right(), area.bottom()});
  const auto index = [zoom](double units) { return static_cast<int>(std::floor(std::ldexp(units, zoom))); };
  std::vector<geo::TileId> tiles;
  for (int y = index(first.y); y <= index(last.y); ++y) {
    for (int x = index(first.x); x <= index(last.x); ++x) tiles.push_back({zoom, x, y});
  }
  return tiles;
}

WishList window_wishes(const MapWindow& window, int zoom, int max_photo_zoom) {
  WishList wishes;
  const auto add = [&](int of_zoom, double margin_px, double in_s) {
    std::vector<geo::TileId> tiles = tiles_in_window(window, of_zoom, margin_px);
    std::stable_sort(tiles.begin(), tiles.end(), [centre = window.centre()](geo::TileId a, geo::TileId b) {
      return distance_to(a.wrapped(), centre) < distance_to(b.wrapped(), centre);
    });
    for (const geo::TileId unwrapped : tiles) {
      const geo::TileId tile = unwrapped.wrapped();
      const auto is_it = [tile](const Wish& wish) { return wish.tile == tile; };
      if (!tile.on_map() || std::any_of(wishes.tiles.begin(), wishes.tiles.end(), is_it)) continue;
      Wish& wish = wishes.tiles.emplace_back(Wish{tile, std::nullopt, in_s});
      if (max_photo_zoom < 0) continue;
      wish.photo = tile.ancestor(std::min(tile.z, max_photo_zoom));
      if (std::find(wishes.photos.begin(), wishes.photos.end(), *wish.photo) == wishes.photos.end())
        wishes.photos.push_back(*wish.photo);
    }
  };
  add(std::max(zoom - kCoverZooms, kCoarsestZoom), 2.0 * kAheadPx, 0.0);
  add(zoom, kViewMarginPx, 0.0);
  add(zoom, kAheadPx, 1.0);
  return wishes;
}

int zoom_to_paint(const MapWindow& window, int held) {
  constexpr double kHeldRange = 0.55;
  return std::abs(window.zoom() - held) < kHeldRange ? held : static_cast<int>(std::lround(window.zoom()));
}

}  // namespace

FlatMap::FlatMap(const tiles::ImageryOptions& options, geo::Wpos place) : streams_(options, place) {
  paint_anew(place, true);
}

FlatMap::~FlatMap() = default;

void FlatMap::paint_anew(geo::Wpos home, bool photos) {
  home_ = home;
  photos_ = photos;
  store_ = std::make_unique<TileStore>(GroundOptions{.home = geo::LocalFrame(home),
                                                     .track = std::make_shared<const track::Track>(track::TrackDef{}),
                                                     .paint_track = false},
                                       streams_);
}

bool FlatMap::update(const MapWindow& window, bool photos, const tiles::Wanted& also) {
  // A painter gives roads and trees the size that they have at its own latitude.
  const geo::Wpos centre = window.centre_place();
  const double scale_error = std::abs(geo::parallel_m(centre.lat_deg) / geo::parallel_m(home_.lat_deg) - 1.0);
  if (photos != photos_ || (scale_error > kMostScaleError && window.zoom() > kSceneryZoom)) paint_anew(centre, photos);

  zoom_ = zoom_to_paint(window, zoom_);
  const WishList wishes = window_wishes(window, zoom_, photos ? streams_.photos().max_zoom() : -1);
  const double radius_m = (pixels_between({}, window.middle()) + kAheadPx) * window.metres_per_pixel();
  store_->trim(kSpareMapTiles);
  store_->update(wishes, {window.centre(), window.centre(), radius_m, also.map, false}, also.terrain);

  const bool was_settled = std::exchange(settled_, store_->map().settled());
  std::size_t progress = place()->map().size();
  for (const Wish& wish : wishes.tiles) {
    const TileStore::Standing standing = store_->standing(wish.tile);
    progress = 5 * progress + (standing.sharp ? 1 : 0) + (standing.finished ? 2 : 0);
    settled_ = settled_ && (standing.finished || wish.in_s > 0.0);
  }
  progress += static_cast<std::size_t>(store_->to_paint());
  return std::exchange(progress_, progress) != progress || was_settled != settled_;
}

render::DrawList FlatMap::picture(const MapWindow& window) {
  const auto layer_at = [&](int zoom) {
    return layer_holding(tiles_in_window(window, zoom, kViewMarginPx), [this](geo::TileId tile) {
      return tile.on_map() ? store_->cell_for(tile.wrapped()) : render::Cell{};
    });
  };
  const int zoom = zoom_to_paint(window, zoom_);
  render::Mosaic mosaic{{layer_at(zoom)}};
  // A graphics card takes new tiles a few at a time, and meanwhile draws these.
  if (zoom - kCoverZooms >= kCoarsestZoom) mosaic.layers.push_back(layer_at(zoom - kCoverZooms));
  const auto texel_at = [window, texels = std::ldexp(geo::kTilePixels, zoom),
                         corner = mosaic.layers.front().corner()](draw::Point pixel) {
    const geo::MercatorPoint point = window.point_at(pixel);
    return geo::Vec2{point.x, point.y} * texels - corner;
  };
  return {.viewport = window.bounds(), .backdrop = {std::move(mosaic), texel_at, draw::theme::kBackground.rgb}};
}

const std::shared_ptr<const land::Place>& FlatMap::place() const { return store_->map().place(); }

bool FlatMap::awaits_map() const { return !store_->map().settled(); }

}  // namespace ortholap::view
