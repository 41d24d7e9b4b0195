#include "map_writer/map_writer.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <protozero/pbf_writer.hpp>

#include "geo/units.hpp"
#include "io/files.hpp"

namespace ortholap::test {
namespace {

std::vector<std::uint32_t> commands_of(const MapFeature& feature) {
  std::vector<std::uint32_t> words;
  geo::Vec2 pen;
  for (const land::Ring& ring : feature.rings) {
    for (std::size_t index = 0; index < ring.size(); ++index) {
      if (index == 0) words.push_back(1U | 1U << 3U);
      if (index == 1) words.push_back(2U | static_cast<std::uint32_t>(ring.size() - 1) << 3U);
      const geo::Vec2 point{std::round(ring[index].x), std::round(ring[index].y)};
      words.push_back(protozero::encode_zigzag32(static_cast<int>(point.x - pen.x)));
      words.push_back(protozero::encode_zigzag32(static_cast<int>(point.y - pen.y)));
      pen = point;
    }
    if (feature.closed) words.push_back(7U | 1U << 3U);
  }
  return words;
}

void write_feature(const MapFeature& feature, std::uint32_t& next_tag, protozero::pbf_writer& layer) {
  std::vector<std::uint32_t> tags;
  for (const auto& [key, value] : feature.tags) {
    layer.add_string(3, key);
    protozero::pbf_writer message(layer, 4);
    if (const auto* text = std::get_if<std::string>(&value)) message.add_string(1, *text);
    if (const auto* number = std::get_if<double>(&value)) message.add_double(3, *number);
    if (const auto* truth = std::get_if<bool>(&value)) message.add_bool(7, *truth);
    tags.insert(tags.end(), 2, next_tag++);
  }
  protozero::pbf_writer message(layer, 2);
  message.add_packed_uint32(2, tags.begin(), tags.end());
  message.add_enum(3, feature.closed ? 3 : 2);
  const std::vector<std::uint32_t> words = commands_of(feature);
  message.add_packed_uint32(4, words.begin(), words.end());
}

// Web Mercator, written out apart from the code under test.
geo::Vec2 tiles_from_corner(geo::Wpos place) {
  const double north = std::asinh(std::tan(geo::deg_to_rad(place.lat_deg))) / geo::kPi;
  return geo::Vec2{(place.lng_deg + 180.0) / 360.0, (1.0 - north) / 2.0} * (1 << DrawnMap::kZoom);
}

std::shared_ptr<const land::MapTile> decoded(geo::TileId id, const std::string& bytes) {
  return std::make_shared<land::MapTile>(land::decode_map_tile(id, bytes));
}

}  // namespace

std::string vector_tile_of(const std::vector<MapFeature>& features, std::uint32_t extent) {
  std::map<std::string, std::vector<const MapFeature*>> layers;
  for (const MapFeature& feature : features) layers[feature.layer].push_back(&feature);
  std::string bytes;
  protozero::pbf_writer tile(bytes);
  for (const auto& [name, members] : layers) {
    protozero::pbf_writer layer(tile, 3);
    layer.add_uint32(15, 2);
    layer.add_string(1, name);
    std::uint32_t next_tag = 0;
    for (const MapFeature* feature : members) write_feature(*feature, next_tag, layer);
    layer.add_uint32(5, extent);
  }
  return bytes;
}

land::Ring box_ring(geo::Vec2 one_corner, geo::Vec2 opposite) {
  const geo::Vec2 half = (opposite - one_corner) / 2.0;
  return land::rectangle(one_corner + half, {half.x, 0.0}, {0.0, half.y});
}

DrawnMap::DrawnMap(const geo::LocalFrame& frame, std::vector<MapFeature> features) {
  features.push_back({"boundary", {}, {{{0.0, 0.0}, {9.0, 9.0}}}, false});  // so that no tile is empty
  const geo::Vec2 home = tiles_from_corner(frame.origin());
  const geo::Bounds kept = land::grown(geo::Bounds({2048.0, 2048.0}), 2048.0 + 64.0);
  for (int index = 0; index < 9; ++index) {
    const geo::TileId id{kZoom, static_cast<int>(home.x) + index % 3 - 1, static_cast<int>(home.y) + index / 3 - 1};
    std::vector<MapFeature> own = features;
    for (MapFeature& feature : own) {
      for (land::Ring& ring : feature.rings) {
        for (geo::Vec2& point : ring)
          point = (tiles_from_corner(frame.to_wpos(point)) - geo::Vec2{1.0 * id.x, 1.0 * id.y}) * 4096.0;
        if (feature.closed) std::reverse(ring.begin(), ring.end());  // y now runs south
      }
      if (feature.closed) feature.rings = land::cropped(feature.rings, kept);
    }
    tiles_[id] = vector_tile_of(own);
  }
}

land::LoadedMap DrawnMap::loaded() const {
  land::LoadedMap map;
  for (const auto& [id, bytes] : tiles_) map[id] = decoded(id, bytes);
  return map;
}

void DrawnMap::save(const std::filesystem::path& folder) const {
  for (const auto& [id, bytes] : tiles_) {
    const std::filesystem::path column = folder / std::to_string(id.z) / std::to_string(id.x);
    std::filesystem::create_directories(column);
    io::write_atomically(column / (std::to_string(id.y) + ".pbf"), bytes);
  }
}

DrawnMap grid_town(const geo::LocalFrame& frame) {
  std::vector<MapFeature> features;
  for (int i = 0; i < 18; ++i) {
    land::Ring line;
    for (int along = -4; along <= 4; ++along)
      line.push_back(i < 9 ? geo::Vec2{200.0 * along, 200.0 * (i - 4)} : geo::Vec2{200.0 * (i - 13), 200.0 * along});
    features.push_back({"transportation", {{"class", std::string("primary")}}, {line}, false});
    features.push_back({"transportation_name", {{"name", "Street " + std::to_string(i)}}, {line}, false});
  }
  return {frame, std::move(features)};
}

land::LoadedMap load_map_folder(const std::filesystem::path& folder) {
  land::LoadedMap map;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "14")) {
    if (!entry.is_regular_file()) continue;
    const geo::TileId id{14, std::stoi(entry.path().parent_path().filename()), std::stoi(entry.path().stem())};
    map[id] = decoded(id, io::read_file(entry.path(), land::kMostMapBytes));
  }
  return map;
}

geo::TileId tile_named_by(const std::filesystem::path& file) {
  geo::TileId id;
  const bool named = std::sscanf(file.stem().c_str(), "%*[a-z]-%d-%d-%d", &id.z, &id.x, &id.y) == 3;
  return named ? id : geo::TileId{14, 8802, 5373};
}

}  // namespace ortholap::test
