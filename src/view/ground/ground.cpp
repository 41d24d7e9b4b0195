#include "view/ground/ground.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/cpu/cpu_renderer.hpp"
#include "tiles/reach.hpp"
#include "view/ground/ground_picture.hpp"
#include "view/ground/terrain_feed.hpp"
#include "view/ground/tile_store.hpp"
#include "view/paint/wet_paint.hpp"

namespace ortholap::view {
namespace {

constexpr std::size_t kSpareTiles = 96;  // 25 MB of tiles no longer wanted, for a change of mind or of zoom
constexpr int kOverviewUpdates = 600;    // how long the minimap's tiles stay wanted after it was last drawn

std::vector<geo::TileId> base_tiles_of(const GroundOptions& options) {
  constexpr std::size_t kEveryStations = 100;  // 200 m, against tiles of kilometres
  std::vector<geo::TileId> found;
  for (std::size_t index = 0; index < options.track->stations().size(); index += kEveryStations) {
    const geo::TileId tile =
        geo::tile_at(options.home.to_wpos(options.track->stations()[index].position), tiles::kBaseZoom);
    if (std::find(found.begin(), found.end(), tile) == found.end()) found.push_back(tile);
  }
  return found;
}

MapNeed map_need_of(const Projection& projection, std::span<const Forecast> path) {
  const Camera& camera = projection.camera();
  const geo::Vec2 car = path.empty() ? camera.centre : path.front().pose.position;
  const double radius_m = std::hypot(camera.size.width, camera.size.height) / 2.0 * camera.metres_per_pixel;
  return {projection.mercator_at(car - camera.centre), projection.mercator_at({}),
          camera.from_above() ? radius_m : 0.0};
}

}  // namespace

class Ground::State {
 public:
  State(const GroundOptions& options, land::Streams& streams)
      : sky_{options.track->walled() ? Skyline::towers : Skyline::hills, options.night},
        course_photos_(base_tiles_of(options)),
        photos_(streams.photos()),
        terrain_(streams.terrain()),
        store_(options, streams) {}

  void update(const Camera& camera, const geo::LocalFrame& frame, std::span<const Forecast> path) {
    const Projection& projection = projection_.emplace(camera, frame);
    zoom_ = steady_zoom(projection, zoom_);
    footprints_ = camera.from_above() ? std::vector{whole_frame(projection, *zoom_, kViewMarginPx)}
                                      : receding_footprints(projection);
    if (++overview_age_ > kOverviewUpdates) overview_tiles_.clear();
    const MapNeed map_need = map_need_of(projection, path);
    store_.update(wishes_for({camera, frame, path, footprints_, overview_tiles_, photos_.max_zoom(), course_photos_}),
                  map_need, terrain_.choose(map_need.car));
    terrain_.take_in();

    state_ = {.settled = store_.map().settled() && terrain_.settled(),
              .map_pending = store_.map().awaited_at_car(),
              .kind = store_.kind_at(map_need.car, footprints_.front().zoom)};
    mosaic_.layers.clear();
    for (const Footprint& footprint : footprints_) {
      const std::vector<geo::TileId> tiles = tiles_under(projection, footprint, footprint.zoom);
      mosaic_.layers.push_back(layer_of(tiles));
      for (const geo::TileId tile : tiles) note(tile, mosaic_.layers.back());
    }
    // A graphics card takes new tiles a few at a time, and meanwhile draws these.
    if (camera.from_above() && *zoom_ - kCoverZooms >= tiles::kBaseZoom)
      mosaic_.layers.push_back(layer_of(tiles_under(projection, footprints_.front(), *zoom_ - kCoverZooms)));
    for (const geo::TileId tile : overview_tiles_)
      state_.settled = state_.settled && store_.standing(tile.wrapped()).finished;
    store_.trim(kSpareTiles);
    state_.tiles_held = store_.held();
    state_.tiles_to_paint = store_.to_paint();
  }

  void set_weather(double rain, double wetness) {
    store_.set_wet_steps(static_cast<int>(std::lround(wetness * kWetSteps)));
    sky_.cloud_steps = static_cast<int>(std::lround(std::min(1.0, std::max(1.5 * rain, wetness)) * kCloudSteps));
  }

  render::DrawList picture() const {
    const bool mapped = !store_.map().place()->map().empty();
    return ground_picture(*projection_, footprints_, mosaic_,
                          {mapped ? Skyline::none : sky_.skyline, sky_.night, sky_.cloud_steps});
  }
  GroundState state() const { return state_; }
  std::shared_ptr<const land::Place> place() const { return store_.map().place(); }
  const land::Terrain& terrain() const { return terrain_.terrain(); }

  // Returns how the tiles that it wants lie in the map.
  std::pair<Projection, Footprint> want_overview(draw::Size size, const geo::LocalFrame& frame, geo::Vec2 centre,
                                                 double metres_per_pixel) {
    const Projection projection({View::north, size, centre, frame.direction(centre, {0.0}), metres_per_pixel}, frame);
    const int zoom = std::max(steady_zoom(projection, std::nullopt), tiles::kBaseZoom);  // none coarser has photos
    const Footprint footprint = whole_frame(projection, zoom, kViewMarginPx);
    overview_tiles_ = tiles_under(projection, footprint, zoom);
    overview_age_ = 0;
    return {projection, footprint};
  }

  void draw_overview(draw::Canvas& canvas, const geo::LocalFrame& frame, geo::Vec2 centre, double metres_per_pixel) {
    const auto [projection, footprint] = want_overview(canvas.size(), frame, centre, metres_per_pixel);
    const std::array footprints{footprint};
    render::CpuRenderer(1).draw(ground_picture(projection, footprints, {{layer_of(overview_tiles_)}}, sky_), canvas);
  }

 private:
  render::Layer layer_of(std::span<const geo::TileId> tiles) {
    return layer_holding(tiles, [this](geo::TileId tile) { return store_.cell_for(tile.wrapped()); });
  }

  void note(geo::TileId tile, const render::Layer& layer) {
    const TileStore::Standing standing = store_.standing(tile.wrapped());
    state_.blank = state_.blank || !layer.cell(tile.x - layer.first_x, tile.y - layer.first_y).texture;
    state_.blurred = state_.blurred || !standing.sharp;
    state_.settled = state_.settled && standing.finished;
  }

  Sky sky_;
  std::vector<geo::TileId> course_photos_;
  land::Stream<land::Image> photos_;
  TerrainFeed terrain_;
  TileStore store_;
  std::optional<Projection> projection_;
  std::vector<Footprint> footprints_;
  render::Mosaic mosaic_;
  std::optional<int> zoom_;
  GroundState state_;
  std::vector<geo::TileId> overview_tiles_;
  std::int64_t overview_age_ = 0;
};

Ground::Ground(const GroundOptions& options, land::Streams& streams)
    : state_(std::make_unique<State>(options, streams)) {}

Ground::~Ground() = default;

void Ground::update(const Camera& camera, const geo::LocalFrame& frame, std::span<const Forecast> path) {
  state_->update(camera, frame, path);
}

void Ground::set_weather(double rain, double wetness) { state_->set_weather(rain, wetness); }

render::DrawList Ground::picture() const { return state_->picture(); }

const land::Terrain& Ground::terrain() const { return state_->terrain(); }

GroundState Ground::state() const { return state_->state(); }

std::shared_ptr<const land::Place> Ground::place() const { return state_->place(); }

void Ground::want_overview(draw::Size size, const geo::LocalFrame& frame, geo::Vec2 centre, double metres_per_pixel) {
  state_->want_overview(size, frame, centre, metres_per_pixel);
}

void Ground::draw_overview(draw::Canvas& canvas, const geo::LocalFrame& frame, geo::Vec2 centre,
                           double metres_per_pixel) {
  state_->draw_overview(canvas, frame, centre, metres_per_pixel);
}

}  // namespace ortholap::view
