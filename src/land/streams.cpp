#include "land/streams.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "io/error.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "land/map/map_tile.hpp"
#include "land/photo/photo_decoder.hpp"
#include "land/terrain/height_tile.hpp"

namespace ortholap::land {
namespace {

tiles::Decoded decode_map_bytes(std::string_view bytes, const tiles::TileContext& context) {
  if (const std::optional<PictureFormat> format = picture_format_of(bytes)) {
    return {.problem = fmt::format("a {} picture, where --map needs vector tiles", name_of(*format)), .lasting = true};
  }
  try {
    auto tile = std::make_shared<const MapTile>(decode_map_tile(context.tile, bytes));
    std::string summary = fmt::format("vector tile, {} areas, {} ways, {} buildings", tile->areas.shapes.size(),
                                      tile->ways.shapes.size(), tile->buildings.shapes.size());
    const std::size_t memory_bytes = tile->bytes();
    return {.content = {std::move(tile), memory_bytes}, .ending = ".pbf", .summary = std::move(summary)};
  } catch (const io::InputError& error) {
    return {.problem = fmt::format("a vector tile that cannot be used ({})", io::printable(error.what()))};
  }
}

std::shared_ptr<const Image> load_logo(const std::filesystem::path& file) {
  const Picture picture = decode_picture(io::read_file(file, tiles::facts_of(tiles::Layer::photo).max_tile_bytes));
  if (picture.problem.empty()) return std::make_shared<const Image>(image_of(picture));
  throw io::InputError(file.string() + " is no logo; use a whole JPEG, PNG or WebP of at most 1024 px a side");
}

// Each camera's most urgent, then each one's next, and so on.
std::vector<geo::TileId> in_turns(const std::vector<std::vector<geo::TileId>>& lists) {
  std::vector<geo::TileId> merged;
  std::unordered_set<geo::TileId> seen;
  std::size_t longest = 0;
  for (const auto& list : lists) longest = std::max(longest, list.size());
  for (std::size_t rank = 0; rank < longest; ++rank) {
    for (const auto& list : lists) {
      if (rank < list.size() && seen.insert(list[rank]).second) merged.push_back(list[rank]);
    }
  }
  return merged;
}

}  // namespace

tiles::Decoders decoders() { return {photo_decoder(), {decode_map_bytes, {}}, terrain_decoder()}; }

Streams::Streams(const tiles::ImageryOptions& options, geo::Wpos place) : queue_(options, place, decoders()) {
  for (const std::filesystem::path& file : queue_.logos()) logos_[file] = load_logo(file);
}

void Streams::update(const tiles::Wanted& wanted) {
  if (cameras_ == 1) return queue_.update(wanted);
  auto& [for_photos, for_map, for_terrain] = asked_;
  for_photos.emplace_back(wanted.photos.begin(), wanted.photos.end());
  for_map.emplace_back(wanted.map.begin(), wanted.map.end());
  for_terrain.emplace_back(wanted.terrain.begin(), wanted.terrain.end());
  if (std::ssize(for_photos) < cameras_) return;
  queue_.update({in_turns(for_photos), in_turns(for_map), in_turns(for_terrain)});
  asked_ = {};
}

std::vector<Credit> Streams::credits() const {
  std::vector<Credit> credits;
  for (tiles::Attribution& each : queue_.credits()) {
    credits.push_back({std::move(each.text), each.logo.empty() ? nullptr : logos_.at(each.logo)});
  }
  return credits;
}

}  // namespace ortholap::land
