#pragma once

#include <memory>
#include <optional>

#include "land/streams.hpp"
#include "render/draw_list.hpp"
#include "view/atlas/map_window.hpp"

namespace ortholap::land {
class Place;
}

namespace ortholap::view {

class TileStore;

// The ground under a MapWindow, anywhere on Earth: its photos, or the game's own painting of its map.
class FlatMap {
 public:
  // Throws io::InputError for a source that cannot be used.
  FlatMap(const tiles::ImageryOptions& options, geo::Wpos place);
  FlatMap(const FlatMap&) = delete;
  FlatMap& operator=(const FlatMap&) = delete;
  ~FlatMap();

  // Once a frame. True when the picture may have changed, though the window has not. `also` may name
  // tiles of the map and the terrain to load.
  bool update(const MapWindow& window, bool photos, const tiles::Wanted& also = {});
  // Of that window, which may have moved since. It borrows tiles until the next update.
  render::DrawList picture(const MapWindow& window);

  const std::shared_ptr<const land::Place>& place() const;  // never null
  bool awaits_map() const;
  bool settled() const { return settled_; }  // all in view is as good as it will get
  land::Streams& streams() { return streams_; }

 private:
  void paint_anew(geo::Wpos home, bool photos);

  land::Streams streams_;
  geo::Wpos home_;
  bool photos_ = true;
  std::unique_ptr<TileStore> store_;
  int zoom_ = 0;
  bool settled_ = false;
  std::size_t progress_ = 0;  // differs when a tile has come
};

}  // namespace ortholap::view
