#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "land/photo/image.hpp"
#include "tiles/queue.hpp"

namespace ortholap::land {

struct HeightTile;
struct MapTile;

// Of the photos, the map and the terrain: they make Image, MapTile and HeightTile.
tiles::Decoders decoders();

template <typename Tile>
struct Loaded {
  geo::TileId id;
  std::shared_ptr<const Tile> content;  // safe to read from any thread
};

using Photo = Loaded<Image>;

struct Credit {
  std::string text;
  std::shared_ptr<const Image> logo;  // or null
};

// One layer of the queue, with its type. tiles/queue.hpp explains each call.
template <typename Tile>
class Stream {
 public:
  Stream(const tiles::Queue& queue, tiles::Layer layer) : queue_(&queue), layer_(layer) {}

  std::optional<Loaded<Tile>> best(geo::TileId tile) const {
    const std::optional<tiles::LoadedTile> found = queue_->best(layer_, tile);
    if (!found) return std::nullopt;
    return Loaded<Tile>{found->id, std::static_pointer_cast<const Tile>(found->content)};
  }
  // That very tile, or null.
  std::shared_ptr<const Tile> exact(geo::TileId tile) const {
    const std::optional<Loaded<Tile>> found = best(tile);
    return found && found->id == tile ? found->content : nullptr;
  }
  bool pending(geo::TileId tile) const { return queue_->pending(layer_, tile); }
  bool settled() const { return queue_->settled(layer_); }
  int min_zoom() const { return queue_->min_zoom(layer_); }
  int max_zoom() const { return queue_->max_zoom(layer_); }
  tiles::TileCounts counts() const { return queue_->counts(layer_); }

 private:
  const tiles::Queue* queue_;
  tiles::Layer layer_;
};

// The one queue of tiles, with this folder's decoders. tiles/queue.hpp explains each call.
class Streams {
 public:
  Streams(const tiles::ImageryOptions& options, geo::Wpos place);

  // From now on that many cameras each call update() once a frame, and the queue hears them together.
  void share_between(int cameras) { cameras_ = cameras; }
  void update(const tiles::Wanted& wanted);
  void wait_for(const tiles::Wanted& wanted, tiles::Layer layer) { queue_.wait_for(wanted, layer); }

  Stream<Image> photos() const { return {queue_, tiles::Layer::photo}; }
  Stream<MapTile> map() const { return {queue_, tiles::Layer::map}; }
  Stream<HeightTile> terrain() const { return {queue_, tiles::Layer::terrain}; }

  std::vector<Credit> credits() const;
  std::string credit_of(tiles::Layer layer) const { return queue_.credit_of(layer); }
  std::string status() const { return queue_.status(); }
  bool slow() const { return queue_.slow(); }
  std::vector<std::string> take_notices() { return queue_.take_notices(); }

 private:
  tiles::Queue queue_;
  int cameras_ = 1;
  std::array<std::vector<std::vector<geo::TileId>>, 3> asked_;  // in this frame: by layer, and then by camera
  std::map<std::filesystem::path, std::shared_ptr<const Image>> logos_;
};

}  // namespace ortholap::land
