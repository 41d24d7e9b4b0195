#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "geo/mercator.hpp"

namespace ortholap::tiles {

// Tiles on this machine, which are only ever read. Safe to use from any thread.
class Archive {
 public:
  virtual ~Archive() = default;

  // Nothing when it has no such tile. Throws io::InputError when it has one that cannot be read.
  virtual std::optional<std::string> read(geo::TileId tile) const = 0;

  int min_zoom = geo::kMaxZoom;
  int max_zoom = -1;
  std::string credit;  // may be empty
};

// A z/x/y folder or an MBTiles file. Throws io::InputError.
std::unique_ptr<Archive> open_archive(const std::filesystem::path& path);

}  // namespace ortholap::tiles
