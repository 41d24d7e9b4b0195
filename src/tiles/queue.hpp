#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "geo/mercator.hpp"
#include "tiles/layer.hpp"
#include "tiles/options.hpp"

namespace ortholap::tiles {

// Each the most urgent first.
struct Wanted {
  std::span<const geo::TileId> photos;
  std::span<const geo::TileId> map;
  std::span<const geo::TileId> terrain;
};

struct LoadedTile {
  geo::TileId id;
  std::shared_ptr<const void> content;  // as the layer's decoder made it
};

struct Attribution {
  std::string text;
  std::filesystem::path logo;  // or empty
};

struct TileCounts {
  int downloaded = 0;
  int from_cache = 0;
  int missing = 0;
  int failed = 0;
  int max_started_per_frame = 0;  // over all layers
  int waiting = 0;
  int in_flight = 0;
  std::size_t memory_bytes = 0;
};

// Streams the tiles that are wanted, of all layers. Disk, network and decoding happen in jobs; no call here waits.
// Use it from one thread.
class Queue {
 public:
  // Throws io::InputError for a source that is unknown, malformed or lacks its key. A damaged file of the map or the
  // terrain only turns that layer off, with a notice.
  Queue(const ImageryOptions& options, geo::Wpos place, const Decoders& decoders);
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  ~Queue();

  // Call once a frame. A tile deeper than its source goes stands for its deepest ancestor, and a missing photo or
  // height tile for its parent. Starts at most one network request, and drops the work that is no longer wanted.
  void update(const Wanted& wanted);
  // For programs with no frames: updates until that layer's tiles have come or have failed a few times.
  void wait_for(const Wanted& wanted, Layer layer);

  // That tile or its nearest loaded ancestor. Ask again for the parent to fill a see-through one.
  std::optional<LoadedTile> best(Layer layer, geo::TileId tile) const;
  // Whether something better than that may still come soon. False for what is missing or has just failed.
  bool pending(Layer layer, geo::TileId tile) const;
  bool settled(Layer layer) const;  // nothing of the last update is pending
  // Of the sources in use; the deepest is -1 when the layer is off. A TileJSON or an archive may change them as it
  // comes.
  int min_zoom(Layer layer) const;
  int max_zoom(Layer layer) const;
  TileCounts counts(Layer layer) const;

  std::vector<Attribution> credits() const;          // of the sources whose tiles are in use
  std::string credit_of(Layer layer) const;          // their words, for what is made from that layer
  std::vector<std::filesystem::path> logos() const;  // all that credits() may name
  // A quiet line about what lasts, such as "No network: painted ground"; empty when all is well.
  std::string status() const;
  // The photos' source takes seconds over a tile, so that loading the course first is worth offering.
  bool slow() const;
  // Things to tell the player once, such as a refused key.
  std::vector<std::string> take_notices();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ortholap::tiles
