#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "geo/mercator.hpp"
#include "tiles/image.hpp"
#include "tiles/options.hpp"

namespace ortholap::tiles {

struct Photo {
  geo::TileId id;
  std::shared_ptr<const Image> image;  // 256 or 512 px square; safe to read from any thread
};

struct Credit {
  std::string text;
  std::shared_ptr<const Image> logo;  // or null
};

struct TileCounts {
  int downloaded = 0;
  int from_cache = 0;
  int missing = 0;
  int failed = 0;
  int max_started_per_frame = 0;
  int waiting = 0;
  int in_flight = 0;
  std::size_t memory_bytes = 0;
};

// Streams the photos that the view wants. Disk, network and decoding happen on other threads; no call here waits.
// Use it from one thread.
class PhotoQueue {
 public:
  // Throws io::InputError for a source that is unknown, malformed or lacks its key.
  PhotoQueue(const ImageryOptions& options, geo::Wpos place);
  PhotoQueue(const PhotoQueue&) = delete;
  PhotoQueue& operator=(const PhotoQueue&) = delete;
  ~PhotoQueue();

  // Call once a frame, most urgent first. A tile deeper than the source goes stands for its deepest ancestor, and one
  // that is missing for its parent. Starts at most one network request, and drops the work that is no longer wanted.
  void update(std::span<const geo::TileId> wanted);

  // That tile's photo or its nearest loaded ancestor's. Ask again for the parent to fill a transparent one.
  std::optional<Photo> best(geo::TileId tile) const;
  // Whether something better than best(tile) may still come soon. False for what is missing or has just failed.
  bool pending(geo::TileId tile) const;
  // Nothing of the last update is pending.
  bool settled() const;

  int max_zoom() const;  // the deepest that any source in use goes; -1 with no photos at all
  TileCounts counts() const;
  std::vector<Credit> credits() const;  // of the sources whose photos are in use
  // A quiet line about what lasts, such as "No network: painted ground"; empty when all is well.
  std::string status() const;
  // The source in use takes seconds over a tile, so that loading the course first is worth offering.
  bool slow() const;
  // Things to tell the player once, such as a refused key.
  std::vector<std::string> take_notices();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace ortholap::tiles
