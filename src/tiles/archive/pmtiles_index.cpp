#include "tiles/archive/pmtiles_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <protozero/varint.hpp>
#include <utility>

#include "io/error.hpp"
#include "tiles/archive/gzip.hpp"
#include "tiles/source/tilejson.hpp"

namespace ortholap::tiles {
namespace {

constexpr ByteRange kPmtilesStart{0, 16'384};  // holds the header and the root directory
constexpr std::size_t kPmtilesHeaderBytes = 127;
constexpr std::size_t kMaxDirectoryBytes = std::size_t{8} << 20U;  // packed or not; the planet's leaves have 0.3 MiB
constexpr std::size_t kMaxHeldEntries = 1'000'000;                 // 32 MB
constexpr int kMaxDirectoryDepth = 4;
constexpr std::uint64_t kMaxFileBytes = std::uint64_t{1} << 50U;

std::uint64_t little_endian(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint64_t number = 0;
  for (std::size_t i = size; i-- > 0;) number = (number << 8U) | static_cast<unsigned char>(bytes[at + i]);
  return number;
}

std::string unpacked_part(std::string_view bytes, std::string_view what) {
  if (!is_gzipped(bytes)) return std::string(bytes);
  Unpacked unpacked = gunzip(bytes, kMaxDirectoryBytes);
  if (!unpacked.problem.empty()) throw io::InputError(fmt::format("its {} is {}", what, unpacked.problem));
  return std::move(unpacked.bytes);
}

ByteRange inside(ByteRange section, ByteRange part, std::size_t max_bytes) {
  if (part.length == 0 || part.length > section.length || part.offset > section.length - part.length) {
    throw io::InputError("its directory points outside the file");
  }
  if (part.length > max_bytes)
    throw io::InputError(fmt::format("it holds a part of more than {} MiB", max_bytes >> 20U));
  return {section.offset + part.offset, part.length};
}

}  // namespace

std::uint64_t pmtiles_number(geo::TileId tile) {
  std::uint64_t number = ((std::uint64_t{1} << (2 * tile.z)) - 1) / 3;  // the tiles of all coarser zooms
  auto x = static_cast<std::uint32_t>(tile.x);
  auto y = static_cast<std::uint32_t>(tile.y);
  for (std::uint32_t half = (1U << static_cast<unsigned>(tile.z)) / 2; half > 0; half /= 2) {
    const bool east = (x & half) != 0;
    const bool south = (y & half) != 0;
    const std::uint64_t quarter = east ? (south ? 2 : 3) : (south ? 1 : 0);
    number += quarter * half * half;
    // The curve through each northern quarter is mirrored in one of its diagonals.
    if (south) continue;
    const std::uint32_t old_x = x;
    x = east ? ~y : y;
    y = east ? ~old_x : old_x;
  }
  return number;
}

PmtilesIndex::Header PmtilesIndex::read_header(std::string_view bytes) {
  if (!bytes.starts_with("PM")) throw io::InputError("it is no PMTiles file");
  if (bytes.size() < kPmtilesHeaderBytes) throw io::InputError("it is cut short");
  if (!bytes.starts_with("PMTiles\3"))
    throw io::InputError("only version 3 of PMTiles can be read; pmtiles convert makes that");
  const auto byte = [&](std::size_t at) { return static_cast<int>(little_endian(bytes, at, 1)); };
  const auto degrees = [&](std::size_t at) { return static_cast<std::int32_t>(little_endian(bytes, at, 4)) * 1e-7; };
  Header header;
  std::size_t at = 8;
  for (ByteRange* section : {&header.root, &header.metadata, &header.leaves, &header.tiles}) {
    *section = {little_endian(bytes, at, 8), little_endian(bytes, at + 8, 8)};
    at += 16;
    if (std::max(section->offset, section->length) > kMaxFileBytes) throw io::InputError("its header is damaged");
    if (section->length > 0)
      header.facts.file_bytes = std::max(header.facts.file_bytes, section->offset + section->length);
  }
  constexpr int kGzip = 2;
  constexpr int kVectorTiles = 1;
  if (byte(97) > kGzip || byte(98) > kGzip)
    throw io::InputError("it is packed with Brotli or Zstandard, where only gzip can be read");
  if (byte(100) > byte(101) || byte(100) > geo::kMaxZoom) throw io::InputError("its header is damaged");
  header.facts.holds_vectors = byte(99) == kVectorTiles;
  header.facts.description = {.min_zoom = byte(100), .max_zoom = std::min(byte(101), geo::kMaxZoom)};
  header.facts.centre = {(degrees(106) + degrees(114)) / 2.0, (degrees(102) + degrees(110)) / 2.0};
  return header;
}

// A count, and then a column each of numbers (as steps), runs, lengths and offsets.
PmtilesIndex::Directory PmtilesIndex::read_directory(std::string_view bytes) {
  const std::string plain = unpacked_part(bytes, "directory");
  const char* at = plain.data();
  const auto next = [&] { return protozero::decode_varint(&at, plain.data() + plain.size()); };
  try {
    const std::uint64_t count = next();
    if (count > std::min(plain.size() / 4, kMaxHeldEntries)) throw io::InputError("its directory is damaged");
    Directory entries(count);
    std::uint64_t number = 0;
    for (Entry& entry : entries) {
      const std::uint64_t step = next();
      if (number + step < number) throw io::InputError("its directory is damaged");
      entry.number = number += step;
    }
    for (Entry& entry : entries) entry.run = next();
    for (Entry& entry : entries) entry.range.length = next();
    std::uint64_t end = 0;
    for (Entry& entry : entries) {
      const std::uint64_t written = next();  // 0: straight after the one before
      entry.range.offset = written == 0 ? end : written - 1;
      end = entry.range.offset + entry.range.length;
    }
    return entries;
  } catch (const protozero::exception&) {
    throw io::InputError("its directory is cut short");
  }
}

PmtilesIndex::Step PmtilesIndex::find(geo::TileId tile) const {
  const std::lock_guard lock(mutex_);
  if (!header_) return {Step::Kind::index, kPmtilesStart};
  if (!described_) return {Step::Kind::index, header_->metadata};
  const std::uint64_t number = pmtiles_number(tile);
  const Directory* directory = &root_;
  for (int depth = 0; depth < kMaxDirectoryDepth; ++depth) {
    auto entry = std::upper_bound(directory->begin(), directory->end(), number,
                                  [](std::uint64_t wanted, const Entry& other) { return wanted < other.number; });
    if (entry == directory->begin()) return {};
    --entry;
    if (entry->run > 0) {
      if (number - entry->number >= entry->run) return {};
      return {Step::Kind::tile, inside(header_->tiles, entry->range, kMaxTileBytes)};
    }
    const ByteRange range = inside(header_->leaves, entry->range, kMaxDirectoryBytes);
    const auto leaf = leaves_.find(range);
    if (leaf == leaves_.end()) return {Step::Kind::index, range};
    directory = &leaf->second;
  }
  throw io::InputError("its directories lead round in a circle");
}

void PmtilesIndex::take(ByteRange range, std::string_view bytes) {
  std::unique_lock lock(mutex_);
  if (!header_) return take_start(bytes);
  if (bytes.size() != range.length) throw io::InputError("it is cut short");
  if (!described_) return take_metadata(bytes);
  lock.unlock();  // a large leaf takes milliseconds, and the frame may be asking
  Directory leaf = read_directory(bytes);
  lock.lock();
  leaf_entries_ += leaf.size() + 1;
  if (leaf_entries_ > kMaxHeldEntries) {
    leaves_.clear();
    leaf_entries_ = leaf.size();
  }
  leaves_[range] = std::move(leaf);
}

void PmtilesIndex::take_start(std::string_view bytes) {
  const Header header = read_header(bytes);
  const auto has = [&](ByteRange part) { return part.offset + part.length <= bytes.size(); };
  if (!has(header.root)) throw io::InputError("it is cut short, or its header is damaged");
  root_ = read_directory(bytes.substr(header.root.offset, header.root.length));
  header_ = header;
  // Only the credit and the encoding come from the metadata, so one past the limit is done without.
  described_ = header.metadata.length == 0 || header.metadata.length > kMaxTileJsonBytes;
  if (!described_ && has(header.metadata)) take_metadata(bytes.substr(header.metadata.offset, header.metadata.length));
}

void PmtilesIndex::take_metadata(std::string_view bytes) {
  const Description read = parse_description(unpacked_part(bytes, "metadata"), "its metadata", {});
  header_->facts.description.credit = read.credit;
  header_->facts.description.encoding = read.encoding;
  described_ = true;
}

std::optional<PmtilesIndex::Facts> PmtilesIndex::facts() const {
  const std::lock_guard lock(mutex_);
  return header_ && described_ ? std::optional(header_->facts) : std::nullopt;
}

void PmtilesIndex::forget() {
  const std::lock_guard lock(mutex_);
  header_.reset();
  described_ = false;
  leaves_.clear();
  leaf_entries_ = 0;
}

}  // namespace ortholap::tiles
