#include "tiles/store/cache.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <sstream>
#include <tuple>
#include <vector>

#include "io/error.hpp"
#include "io/files.hpp"
#include "tiles/source/tilejson.hpp"
#include "tiles/store/tile_file.hpp"

namespace ortholap::tiles {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kEntryFolder = ".records";
constexpr std::string_view kDescriptionFile = "description.json";
constexpr std::size_t kBlockBytes = 4096;  // of most disks; also the most that an entry may hold
constexpr std::size_t kFolderBytesPerFile = 64;

fs::path entry_file(const fs::path& dir, geo::TileId tile) {
  return dir / kEntryFolder / fmt::format("{}_{}_{}", tile.z, tile.x, tile.y);
}

std::optional<geo::TileId> tile_of_entry(std::string name) {
  std::replace(name.begin(), name.end(), '_', ' ');
  std::istringstream words(name);
  geo::TileId tile;
  return words >> tile.z >> tile.x >> tile.y && words.eof() ? std::optional(tile) : std::nullopt;
}

std::optional<std::string> read_if_possible(const fs::path& file, std::size_t max_bytes) {
  if (std::error_code ignored; !fs::is_regular_file(file, ignored)) return std::nullopt;
  try {
    return io::read_file(file, max_bytes);
  } catch (const io::InputError&) {
    return std::nullopt;
  }
}

std::optional<CacheEntry> read_entry(const fs::path& file) {
  const std::optional<std::string> text = read_if_possible(file, kBlockBytes);
  return text ? parse_entry(*text) : std::nullopt;
}

std::uint32_t crc_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

UnixTime age_s(const fs::path& file) {
  std::error_code error;
  const fs::file_time_type written = fs::last_write_time(file, error);
  if (error) return 0;
  return std::chrono::duration_cast<std::chrono::seconds>(fs::file_time_type::clock::now() - written).count();
}

fs::directory_iterator entries_of(const fs::path& dir) {
  std::error_code ignored;
  return fs::directory_iterator(dir, ignored);
}

fs::directory_entry take_entry(fs::directory_iterator& entries) {
  fs::directory_entry entry = *entries;
  if (std::error_code error; entries.increment(error), error) entries = {};
  return entry;
}

struct Evictable {
  fs::file_time_type used_at;
  std::size_t cache;
  geo::TileId tile;
  std::int64_t bytes;
};

std::optional<Evictable> tidy_entry(const fs::directory_entry& file, const std::vector<Cache>& caches) {
  constexpr UnixTime kAbandonedAfterS = 600;  // far longer than any living writer takes
  std::error_code error;
  if (file.path().extension() == io::kTemporarySuffix) {
    if (age_s(file.path()) > kAbandonedAfterS) fs::remove(file.path(), error);
    return std::nullopt;
  }
  const std::optional<geo::TileId> tile = tile_of_entry(file.path().filename().string());
  if (!tile) return std::nullopt;
  const CacheEntry entry = read_entry(file.path()).value_or(CacheEntry{});
  if (entry.discard_at && *entry.discard_at <= unix_now()) {
    caches.back().remove(*tile);
    return std::nullopt;
  }
  if (entry.kept) return std::nullopt;
  return Evictable{file.last_write_time(error), caches.size() - 1, *tile,
                   disk_bytes_of(static_cast<std::size_t>(entry.size))};
}

}  // namespace

std::optional<Cached> Cache::read(geo::TileId tile) const {
  const std::optional<CacheEntry> entry = read_entry(entry_file(dir_, tile));
  if (entry && entry->discard_at && *entry->discard_at <= unix_now()) {
    remove(tile);
    return std::nullopt;
  }
  if (entry && entry->missing) return Cached{.entry = *entry};

  const std::optional<fs::path> file = find_tile_file(dir_, tile);
  std::optional<std::string> bytes = file ? read_if_possible(*file, kMaxTileBytes) : std::nullopt;
  if (!bytes) return std::nullopt;
  const CacheEntry actual{.size = static_cast<std::int64_t>(bytes->size()), .crc = crc_of(*bytes)};
  Cached cached{.entry = actual, .bytes = std::move(*bytes)};
  if (!entry) {
    // Copied here by the user.
    cached.entry.expires_at = std::max<UnixTime>(unix_now() - age_s(*file) + kDefaultFreshS, 0);
  } else if (entry->size == actual.size && entry->crc == actual.crc) {
    cached.entry = *entry;
    cached.verified = true;
    // Entries of the first release lack it; it began when the tile was written.
    if (!entry->lifetime_s)
      cached.entry.lifetime_s = std::max<UnixTime>(entry->expires_at - unix_now() + age_s(*file), 0);
  } else {
    // Damaged, or caught between two writes: expired, and with no validators, so that it is fetched whole.
    cached.entry.kept = entry->kept;
  }
  return cached;
}

bool Cache::knows(geo::TileId tile) const {
  if (find_tile_file(dir_, tile)) return true;
  const std::optional<CacheEntry> entry = read_entry(entry_file(dir_, tile));
  return entry && entry->missing;
}

std::vector<StoredFiles> Cache::stored_files() const {
  std::vector<StoredFiles> all;
  for (auto entries = entries_of(dir_ / kEntryFolder); entries != fs::directory_iterator();) {
    const fs::directory_entry entry = take_entry(entries);
    if (entry.path().extension() == io::kTemporarySuffix) continue;
    const std::optional<geo::TileId> tile = tile_of_entry(entry.path().filename().string());
    std::error_code gone;
    StoredFiles stored{{entry.path()}, 0, tile ? entry.last_write_time(gone) : fs::file_time_type::max()};
    if (const auto file = tile ? find_tile_file(dir_, *tile) : std::nullopt) stored.files.push_back(*file);
    for (const fs::path& file : stored.files) stored.bytes += static_cast<std::size_t>(fs::file_size(file, gone));
    if (!gone) all.push_back(std::move(stored));
  }
  return all;
}

void Cache::write(geo::TileId tile, std::string_view bytes, std::string_view ending, CacheEntry entry) const {
  entry.missing = bytes.empty();
  entry.size = static_cast<std::int64_t>(bytes.size());
  entry.crc = crc_of(bytes);
  // The entry goes first, so that no tile of ours is ever without one, which would hide it from the cap.
  write_entry(tile, entry);
  // Staged among the records, so that even a killed writer leaves nothing but tiles in the z/x/y tree.
  const auto write_tile = [&] {
    io::write_atomically(tile_file(dir_, tile, ending), bytes, io::Durability::kill, dir_ / kEntryFolder);
  };
  try {
    if (!bytes.empty()) write_tile();
  } catch (const io::WorkError&) {
    write_tile();  // a trim may have taken its folder while that was still empty
  }
  for (const std::string_view other : kCacheEndings) {
    if (std::error_code ignored; bytes.empty() || other != ending) fs::remove(tile_file(dir_, tile, other), ignored);
  }
}

void Cache::write_entry(geo::TileId tile, const CacheEntry& entry) const {
  io::write_atomically(entry_file(dir_, tile), entry_text(entry), io::Durability::kill);
}

std::optional<Description> Cache::read_description() const {
  const std::optional<std::string> text = read_if_possible(dir_ / kEntryFolder / kDescriptionFile, kBlockBytes);
  try {
    return text ? std::optional(parse_description(*text, "", {})) : std::nullopt;
  } catch (const io::InputError&) {
    return std::nullopt;
  }
}

void Cache::write_description(const Description& description) const {
  try {
    io::write_atomically(dir_ / kEntryFolder / kDescriptionFile, description_text(description), io::Durability::kill);
  } catch (const io::WorkError&) {
    return;  // the first tile that cannot be stored says why
  }
}

void Cache::mark_used(geo::TileId tile) const {
  std::error_code ignored;
  fs::last_write_time(entry_file(dir_, tile), fs::file_time_type::clock::now(), ignored);
}

void Cache::remove(geo::TileId tile) const {
  std::error_code ignored;
  for (const std::string_view ending : kCacheEndings) fs::remove(tile_file(dir_, tile, ending), ignored);
  fs::remove(tile_file(dir_, tile, "").parent_path(), ignored);  // only when it is empty
  fs::remove(entry_file(dir_, tile), ignored);
}

std::int64_t disk_bytes_of(std::size_t tile_bytes) {
  const std::size_t blocks = (tile_bytes + kBlockBytes - 1) / kBlockBytes + 1;
  return static_cast<std::int64_t>(blocks * kBlockBytes + kFolderBytesPerFile);
}

struct CacheTrim::Walk {
  std::int64_t room_bytes = 0;
  fs::directory_iterator sources;
  fs::directory_iterator entries;  // of the last of the caches
  std::vector<Cache> caches;
  std::vector<Evictable> evictable;  // a heap, with the most recently used on top
  std::set<std::tuple<std::size_t, int, int>> folders;
};

CacheTrim::CacheTrim(const fs::path& cache_dir, std::int64_t cap_bytes)
    : walk_(std::make_unique<Walk>(Walk{cap_bytes, entries_of(cache_dir)})) {}

CacheTrim::~CacheTrim() = default;

bool CacheTrim::step() {
  Walk& walk = *walk_;
  const auto used_earlier = [](const Evictable& a, const Evictable& b) { return a.used_at < b.used_at; };
  if (walk.entries != fs::directory_iterator()) {
    if (const auto found = tidy_entry(take_entry(walk.entries), walk.caches)) {
      walk.evictable.push_back(*found);
      std::push_heap(walk.evictable.begin(), walk.evictable.end(), used_earlier);
    }
  } else if (walk.sources != fs::directory_iterator()) {
    const fs::path source = take_entry(walk.sources).path();
    walk.caches.emplace_back(source);
    walk.entries = entries_of(source / kEntryFolder);
  } else if (!walk.evictable.empty()) {
    std::pop_heap(walk.evictable.begin(), walk.evictable.end(), used_earlier);
    const Evictable entry = walk.evictable.back();
    walk.evictable.pop_back();
    walk.room_bytes -= entry.bytes;
    // The folders of its column and its zoom take a block each.
    for (const int column : {entry.tile.x, -1}) {
      if (walk.folders.emplace(entry.cache, entry.tile.z, column).second)
        walk.room_bytes -= static_cast<std::int64_t>(kBlockBytes);
    }
    if (walk.room_bytes < 0) walk.caches[entry.cache].remove(entry.tile);
  } else {
    return false;
  }
  return true;
}

}  // namespace ortholap::tiles
