#include "view/ground/tile_store.hpp"

#include <algorithm>

#include "tiles/reach.hpp"

namespace ortholap::view {
namespace {

constexpr int kMostCoarser = 5;  // beyond this a stand-in is one flat colour
constexpr int kDraftCoarser = 3;
constexpr std::size_t kMostLayers = 4;
constexpr double kPhotoPatienceS = 0.3;  // a tile due later than this waits for its photo, rather than be painted twice

bool needs_underlay(const PhotoLayer& layer) { return !layer.middle().opaque && layer.zoom > tiles::kBaseZoom; }

}  // namespace

TileStore::TileStore(const GroundOptions& options, land::Streams& streams)
    : streams_(streams), painter_(options), map_(streams, painter_, options.ground_rgb) {}

TileStore::Grade TileStore::grade_of(const PaintJob& job) {
  Grade grade{!job.draft, job.photos.empty() ? -1 : job.photos.front().zoom, 0, 0};
  for (const PhotoLayer& layer : job.photos) {
    grade.layers += layer.zoom + 1;
    for (const auto& image : layer.images) grade.neighbours += image ? 1 : 0;
  }
  return grade;
}

PhotoLayer TileStore::layer_round(geo::TileId tile, const land::Photo& photo) const {
  PhotoLayer layer{photo.id.z, {}};
  layer.images[PhotoLayer::kMiddle] = photo.content;
  for (int index = 0; index < static_cast<int>(layer.images.size()); ++index) {
    const int east = index % 3 - 1;
    const int south = index / 3 - 1;
    const geo::TileId id = geo::TileId{photo.id.z, photo.id.x + east, photo.id.y + south}.wrapped();
    if (index == PhotoLayer::kMiddle || !id.on_map() || !reads_neighbour(tile, id.z, east, south)) continue;
    const std::optional<land::Photo> neighbour = streams_.photos().best(id);
    if (neighbour && neighbour->id == id) layer.images[index] = neighbour->content;
  }
  return layer;
}

PaintJob TileStore::job_for(geo::TileId tile, std::optional<geo::TileId> photo, bool draft) const {
  PaintJob job{tile, {}, draft};
  job.wet_steps = wet_steps_;
  map_.add_to(job);
  while (photo && job.photos.size() < kMostLayers) {
    const std::optional<land::Photo> best = streams_.photos().best(*photo);
    if (!best) break;
    job.photos.push_back(layer_round(tile, *best));
    photo = needs_underlay(job.photos.back()) ? std::optional(best->id.parent()) : std::nullopt;
  }
  return job;
}

void TileStore::review(const Wish& wish, std::vector<PaintJob>& urgent, std::vector<PaintJob>& touch_ups) {
  Entry& entry = entries_[wish.tile];
  entry.used = frame_;
  PaintJob job = job_for(wish.tile, wish.photo);
  const bool complete = wish.photo && entry.grade.photo_zoom >= wish.photo->z && !entry.see_through;
  const bool scenery = painter_.shows_scenery(job);
  const bool awaited =
      (wish.photo && !complete && streams_.photos().pending(*wish.photo)) || (scenery && map_.awaited(wish.tile));
  const Grade grade = grade_of(job);
  // A photo that has left the queue's memory lives on in the tile.
  const MapBasis map = scenery && grade >= entry.grade ? map_.basis_of(job) : entry.map;
  const bool weathered = entry.wet_steps != wet_steps_ && grade >= entry.grade;
  const bool stale = entry.grade < grade || weathered || map.improves(entry.map);
  const bool rough = !entry.grade.finished || entry.grade.photo_zoom < grade.photo_zoom || map.overturns(entry.map);
  entry.standing = {.sharp = !rough && !awaited, .finished = !stale && !awaited};
  if (!stale || (wish.in_s > kPhotoPatienceS && (awaited || !rough))) return;
  (rough ? urgent : touch_ups).push_back(std::move(job));
}

void TileStore::keep(const Painted& painted) {
  Entry& entry = entries_[painted.job.tile];
  const Grade grade = grade_of(painted.job);
  if (entry.texture && grade < entry.grade) return;
  entry.texture = painted.texture;
  entry.grade = grade;
  entry.wet_steps = painted.job.wet_steps;
  entry.map = map_.basis_of(painted.job);
  entry.see_through = !painted.job.photos.empty() && needs_underlay(painted.job.photos.front());
  entry.used = frame_;
}

void TileStore::update(const WishList& wishes, const MapNeed& map_need, std::span<const geo::TileId> terrain) {
  ++frame_;
  streams_.update({.photos = wishes.photos, .map = map_.choose(map_need), .terrain = terrain});
  map_.take_in();
  for (const Painted& painted : pool_.collect()) keep(painted);

  std::vector<PaintJob> jobs;
  std::vector<PaintJob> touch_ups;
  for (const Wish& wish : wishes.tiles) review(wish, jobs, touch_ups);
  jobs.insert(jobs.end(), std::make_move_iterator(touch_ups.begin()), std::make_move_iterator(touch_ups.end()));
  to_paint_ = static_cast<int>(jobs.size());
  pool_.assign(std::move(jobs));
}

render::Cell TileStore::cell_for(geo::TileId tile) {
  for (int coarser = 0; coarser <= std::min(kMostCoarser, tile.z); ++coarser) {
    const auto found = entries_.find(tile.ancestor(tile.z - coarser));
    if (found == entries_.end() || !found->second.texture) continue;
    found->second.used = frame_;
    return {found->second.texture.get(), coarser};
  }
  const geo::TileId ancestor = tile.ancestor(std::max(tile.z - kDraftCoarser, 0));
  PaintJob job = job_for(ancestor, ancestor.on_map() ? std::optional(ancestor) : std::nullopt, true);
  const std::shared_ptr<const Texture> draft = painter_.paint(job);
  keep({std::move(job), draft});
  return {draft.get(), tile.z - ancestor.z};
}

TileStore::Standing TileStore::standing(geo::TileId tile) const {
  const auto found = entries_.find(tile);
  return found == entries_.end() ? Standing{} : found->second.standing;
}

GroundKind TileStore::kind_at(geo::MercatorPoint point, int zoom) const {
  const geo::TileId tile = geo::tile_at(point, zoom);
  const PaintJob job = job_for(tile, tile);
  if (painter_.shows_photo_at(job, point)) return GroundKind::photo;
  const bool mapped = job.map_zoom >= 0 && job.place->map().contains(geo::tile_at(point, job.map_zoom));
  return mapped ? GroundKind::map : GroundKind::invented;
}

void TileStore::trim(std::size_t spare) {
  std::erase_if(entries_, [this](const auto& entry) { return entry.second.used != frame_ && !entry.second.texture; });
  std::vector<std::pair<std::uint64_t, geo::TileId>> idle;
  for (const auto& [tile, entry] : entries_) {
    if (entry.used != frame_) idle.emplace_back(entry.used, tile);
  }
  if (idle.size() <= spare) return;
  const auto kept = idle.end() - static_cast<std::ptrdiff_t>(spare);
  std::nth_element(idle.begin(), kept, idle.end());
  for (auto oldest = idle.begin(); oldest != kept; ++oldest) entries_.erase(oldest->second);
}

}  // namespace ortholap::view
