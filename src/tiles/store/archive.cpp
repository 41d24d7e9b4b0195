#include "tiles/store/archive.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/error.hpp"
#include "io/files.hpp"
#include "tiles/store/decode.hpp"
#include "tiles/store/mbtiles.hpp"
#include "tiles/store/tile_file.hpp"

namespace ortholap::tiles {
namespace {

class FolderArchive : public Archive {
 public:
  explicit FolderArchive(std::filesystem::path dir) : dir_(std::move(dir)) {
    std::error_code ignored;
    for (int zoom = 0; zoom <= geo::kMaxZoom; ++zoom) {
      if (!std::filesystem::is_directory(dir_ / std::to_string(zoom), ignored)) continue;
      min_zoom = std::min(min_zoom, zoom);
      max_zoom = zoom;
    }
    if (max_zoom < 0) {
      throw io::InputError(
          fmt::format("{} holds no tiles; name the folder that holds <z>/<x>/<y>.jpg or .png", dir_.string()));
    }
    // gdal2tiles writes this file when it counts rows from the south, which is its default.
    rows_from_south_ = std::filesystem::exists(dir_ / "tilemapresource.xml", ignored);
  }

  std::optional<std::string> read(geo::TileId tile) const override {
    const auto file = find_tile_file(dir_, {tile.z, tile.x, rows_from_south_ ? tile.tms_row() : tile.y});
    return file ? std::optional(io::read_file(*file, kMaxTileBytes)) : std::nullopt;
  }

 private:
  std::filesystem::path dir_;
  bool rows_from_south_ = false;
};

}  // namespace

std::unique_ptr<Archive> open_archive(const std::filesystem::path& path) {
  if (std::filesystem::is_directory(path)) return std::make_unique<FolderArchive>(path);
  if (std::filesystem::is_regular_file(path)) return open_mbtiles(path);
  throw io::InputError(
      fmt::format("{} is neither a folder nor a file; name a z/x/y folder or an .mbtiles file", path.string()));
}

}  // namespace ortholap::tiles
