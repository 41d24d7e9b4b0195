#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "geo/mercator.hpp"
#include "tiles/store/record.hpp"

namespace ortholap::tiles {

struct Cached {
  Record record;
  std::string bytes;      // empty when the record says missing
  bool verified = false;  // the bytes are those that were checked when they were stored
};

// One source's part of the disk cache: <z>/<x>/<y>.jpg or .png, with a record for each in .records/. Any number of
// threads and processes may use it at once. Files arrive whole, by renaming, and a checksum ties a record to its tile.
class Cache {
 public:
  explicit Cache(std::filesystem::path dir) : dir_(std::move(dir)) {}

  std::optional<Cached> read(geo::TileId tile) const;
  bool knows(geo::TileId tile) const;  // without reading or checking anything

  // `bytes` are a JPEG or a PNG, or empty for a missing tile. Both throw io::WorkError.
  void write(geo::TileId tile, std::string_view bytes, Record record) const;
  void write_record(geo::TileId tile, const Record& record) const;

  // These do what they can, and nothing on a read-only disk.
  void mark_used(geo::TileId tile) const;
  void remove(geo::TileId tile) const;

 private:
  std::filesystem::path dir_;
};

// Removes the least recently used tiles of all sources until those that were not prefetched fit the cap; also tiles
// that their terms forbid keeping, and what killed writers left. It touches no tile that lacks a record of ours.
void trim_cache(const std::filesystem::path& cache_dir, std::int64_t cap_bytes, const std::atomic<bool>& stop);

}  // namespace ortholap::tiles
