#include "tiles/store/cache.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <chrono>
#include <sstream>
#include <vector>

#include "io/error.hpp"
#include "io/files.hpp"
#include "tiles/store/decode.hpp"
#include "tiles/store/tile_file.hpp"

namespace ortholap::tiles {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRecordFolder = ".records";
constexpr std::size_t kRecordBlockBytes = 4096;  // the most that a record may hold, and what it takes on most disks

fs::path record_file(const fs::path& dir, geo::TileId tile) {
  return dir / kRecordFolder / fmt::format("{}_{}_{}", tile.z, tile.x, tile.y);
}

std::optional<geo::TileId> tile_of_record(std::string name) {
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

std::optional<Record> read_record(const fs::path& file) {
  const std::optional<std::string> text = read_if_possible(file, kRecordBlockBytes);
  return text ? parse_record(*text) : std::nullopt;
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

template <typename Visit>
void for_each_entry(const fs::path& dir, const std::atomic<bool>& stop, Visit visit) {
  std::error_code error;
  for (fs::directory_iterator entry(dir, error); !error && !stop && entry != fs::directory_iterator();
       entry.increment(error)) {
    visit(*entry);
  }
}

struct Evictable {
  fs::file_time_type used_at;
  std::size_t cache;
  geo::TileId tile;
  std::int64_t bytes;
};

std::optional<Evictable> tidy_record(const fs::directory_entry& entry, const std::vector<Cache>& caches) {
  constexpr UnixTime kAbandonedAfterS = 600;  // far longer than any living writer takes
  std::error_code error;
  if (entry.path().extension() == io::kTemporarySuffix) {
    if (age_s(entry.path()) > kAbandonedAfterS) fs::remove(entry.path(), error);
    return std::nullopt;
  }
  const std::optional<geo::TileId> tile = tile_of_record(entry.path().filename().string());
  if (!tile) return std::nullopt;
  const Record record = read_record(entry.path()).value_or(Record{});
  if (record.discard_at && *record.discard_at <= unix_now()) {
    caches.back().remove(*tile);
    return std::nullopt;
  }
  if (record.kept) return std::nullopt;
  return Evictable{entry.last_write_time(error), caches.size() - 1, *tile,
                   record.size + static_cast<std::int64_t>(kRecordBlockBytes)};
}

}  // namespace

std::optional<Cached> Cache::read(geo::TileId tile) const {
  const std::optional<Record> record = read_record(record_file(dir_, tile));
  if (record && record->discard_at && *record->discard_at <= unix_now()) {
    remove(tile);
    return std::nullopt;
  }
  if (record && record->missing) return Cached{.record = *record};

  const std::optional<fs::path> file = find_tile_file(dir_, tile);
  std::optional<std::string> bytes = file ? read_if_possible(*file, kMaxTileBytes) : std::nullopt;
  if (!bytes) return std::nullopt;
  const Record actual{.size = static_cast<std::int64_t>(bytes->size()), .crc = crc_of(*bytes)};
  Cached cached{.record = actual, .bytes = std::move(*bytes)};
  if (!record) {
    // Copied here by the user.
    cached.record.expires_at = std::max<UnixTime>(unix_now() - age_s(*file) + kDefaultFreshS, 0);
  } else if (record->size == actual.size && record->crc == actual.crc) {
    cached.record = *record;
    cached.verified = true;
  } else {
    // Damaged, or caught between two writes: expired, and with no validators, so that it is fetched whole.
    cached.record.kept = record->kept;
  }
  return cached;
}

bool Cache::knows(geo::TileId tile) const {
  if (find_tile_file(dir_, tile)) return true;
  const std::optional<Record> record = read_record(record_file(dir_, tile));
  return record && record->missing;
}

void Cache::write(geo::TileId tile, std::string_view bytes, Record record) const {
  record.missing = bytes.empty();
  record.size = static_cast<std::int64_t>(bytes.size());
  record.crc = crc_of(bytes);
  // The record goes first, so that no tile of ours is ever without one, which would hide it from the cap.
  write_record(tile, record);
  const std::string_view ending = bytes.empty() ? "" : format_of(bytes) == Format::png ? ".png" : ".jpg";
  // Staged among the records, so that even a killed writer leaves nothing but tiles in the z/x/y tree.
  if (!bytes.empty())
    io::write_atomically(tile_file(dir_, tile, ending), bytes, io::Durability::kill, dir_ / kRecordFolder);
  for (const std::string_view other : {".jpg", ".png"}) {
    if (std::error_code ignored; other != ending) fs::remove(tile_file(dir_, tile, other), ignored);
  }
}

void Cache::write_record(geo::TileId tile, const Record& record) const {
  io::write_atomically(record_file(dir_, tile), record_text(record), io::Durability::kill);
}

void Cache::mark_used(geo::TileId tile) const {
  std::error_code ignored;
  fs::last_write_time(record_file(dir_, tile), fs::file_time_type::clock::now(), ignored);
}

void Cache::remove(geo::TileId tile) const {
  std::error_code ignored;
  for (const char* ending : {".jpg", ".png"}) fs::remove(tile_file(dir_, tile, ending), ignored);
  fs::remove(record_file(dir_, tile), ignored);
}

void trim_cache(const fs::path& cache_dir, std::int64_t cap_bytes, const std::atomic<bool>& stop) {
  std::vector<Cache> caches;
  std::vector<Evictable> evictable;
  for_each_entry(cache_dir, stop, [&](const fs::directory_entry& source) {
    caches.emplace_back(source.path());
    for_each_entry(source.path() / kRecordFolder, stop, [&](const fs::directory_entry& entry) {
      if (const auto found = tidy_record(entry, caches)) evictable.push_back(*found);
    });
  });
  std::sort(evictable.begin(), evictable.end(), [](const auto& a, const auto& b) { return a.used_at > b.used_at; });
  std::int64_t bytes = 0;
  for (const Evictable& entry : evictable) {
    if (stop) return;
    bytes += entry.bytes;
    if (bytes > cap_bytes) caches[entry.cache].remove(entry.tile);
  }
}

}  // namespace ortholap::tiles
