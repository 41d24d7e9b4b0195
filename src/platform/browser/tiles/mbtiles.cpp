#include "tiles/archive/mbtiles.hpp"

#include "tiles/source/source.hpp"

namespace ortholap::tiles {

// SQLite would add a third to the download, for files that a page cannot be pointed at.
std::unique_ptr<Archive> open_mbtiles(const std::filesystem::path& file) {
  throw DamagedSource(file.string() + ": the game in a browser reads no MBTiles; serve the tiles as PMTiles");
}

}  // namespace ortholap::tiles
