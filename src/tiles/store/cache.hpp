#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geo/mercator.hpp"
#include "tiles/source/source.hpp"
#include "tiles/store/cache_entry.hpp"

namespace ortholap::tiles {

struct Cached {
  CacheEntry entry;
  std::string bytes;      // empty when the entry says missing
  bool verified = false;  // the bytes are those that were checked when they were stored
};

// A tile's entry and then its file, or an entry or a description alone.
struct StoredFiles {
  std::vector<std::filesystem::path> files;
  std::size_t bytes = 0;
  std::filesystem::file_time_type used_at;
};

// One source's part of the disk cache: <z>/<x>/<y>.jpg, .png, .webp or .pbf, with an entry for each in .records/. Any
// number of threads and processes may use it at once. Files arrive whole, by renaming, and a checksum ties an entry to
// its tile.
class Cache {
 public:
  explicit Cache(std::filesystem::path dir) : dir_(std::move(dir)) {}

  std::optional<Cached> read(geo::TileId tile) const;
  bool knows(geo::TileId tile) const;  // without reading or checking anything
  std::vector<StoredFiles> stored_files() const;

  // `bytes` are empty for a missing tile. Both throw io::WorkError.
  void write(geo::TileId tile, std::string_view bytes, std::string_view ending, CacheEntry entry) const;
  void write_entry(geo::TileId tile, const CacheEntry& entry) const;

  // What the source's TileJSON or archive last said of it.
  std::optional<Description> read_description() const;

  // These do what they can, and nothing on a read-only disk.
  void write_description(const Description& description) const;
  void mark_used(geo::TileId tile) const;
  void remove(geo::TileId tile) const;

 private:
  std::filesystem::path dir_;
};

// What a tile of that size takes on most disks, with its entry.
std::int64_t disk_bytes_of(std::size_t tile_bytes);

// Removes the least recently used tiles of all sources until those that were not prefetched fit the cap, counted in
// blocks of the disk; also tiles that their terms forbid keeping, and what killed writers left. It touches no tile that
// lacks an entry of ours.
class CacheTrim {
 public:
  CacheTrim(const std::filesystem::path& cache_dir, std::int64_t cap_bytes);
  CacheTrim(const CacheTrim&) = delete;
  CacheTrim& operator=(const CacheTrim&) = delete;
  ~CacheTrim();

  // Deals with one file, since a large cache takes seconds. False when all is done.
  bool step();

 private:
  struct Walk;
  std::unique_ptr<Walk> walk_;
};

}  // namespace ortholap::tiles
