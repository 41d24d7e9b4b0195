#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tiles/image.hpp"
#include "tiles/options.hpp"
#include "tiles/source/source.hpp"
#include "tiles/store/archive.hpp"
#include "tiles/store/cache.hpp"

namespace ortholap::tiles {

// Why a tile is looked for.
enum class Purpose {
  show,     // decode it, and note the use
  keep,     // set it outside the cache's cap
  inspect,  // change nothing
};

// What to ask the network for.
struct Errand {
  geo::TileId tile;
  std::size_t source = 0;
  Validators validators;  // of the expired copy
  bool kept = false;
  bool renews_photo = false;  // the expired copy is a photo, not a note that there is none
};

struct Finding {
  std::string bytes;                   // the best photo at hand, perhaps expired; or empty
  std::shared_ptr<const Image> image;  // the same, for Purpose::show
  std::size_t source = 0;              // whose it is
  std::optional<Errand> errand;        // the network may have a better or a newer one
  bool uncached = false;               // some source that may have it has never been asked
  std::string problem;                 // a local tile cannot be used
};

// The chosen sources, and everything of theirs that is on this machine. Safe to use from any thread.
class Shelf {
 public:
  // Throws io::InputError for a source that is unknown or malformed.
  explicit Shelf(const ImageryOptions& options);

  const ImageryOptions& options() const { return options_; }
  const std::vector<Source>& sources() const { return sources_; }
  Cache cache(std::size_t source) const { return Cache(options_.cache_dir / sources_[source].cache_name); }

  // The first of the sources, from `first` on, that serves the tile.
  std::optional<std::size_t> source_for(geo::TileId tile, std::size_t first = 0) const;

  // Goes through the sources from `first` on, past those known to have no data. Reads the disk.
  Finding find(geo::TileId tile, Purpose purpose, std::size_t first = 0) const;

 private:
  void find_in_archive(geo::TileId tile, Finding& finding) const;
  void find_in_cache(geo::TileId tile, Purpose purpose, std::size_t source, Finding& finding) const;

  ImageryOptions options_;
  std::vector<Source> sources_;
  std::unique_ptr<Archive> archive_;  // when the one source is local
};

}  // namespace ortholap::tiles
