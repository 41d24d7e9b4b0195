#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "geo/local_frame.hpp"
#include "land/map/loaded_map.hpp"

// Vector tiles for tests, written from the specification.
namespace ortholap::test {

struct MapFeature {
  std::string layer;
  std::map<std::string, std::variant<std::string, double, bool>> tags;
  land::Polygon rings;  // or lines; in the tile's units, and written as they wind
  bool closed = true;
};

std::string vector_tile_of(const std::vector<MapFeature>& features, std::uint32_t extent = 4096);

// Wound as an outline.
land::Ring box_ring(geo::Vec2 one_corner, geo::Vec2 opposite);

// A map of zoom 14 whose features are given in a local frame's metres. Each tile cuts them 64 units beyond its sides.
class DrawnMap {
 public:
  static constexpr int kZoom = 14;

  DrawnMap(const geo::LocalFrame& frame, std::vector<MapFeature> features);

  // Of the nine tiles round the frame's origin.
  land::LoadedMap loaded() const;
  void save(const std::filesystem::path& folder) const;

 private:
  std::map<geo::TileId, std::string> tiles_;
};

// Nine streets each way, 200 m apart, round the frame's origin. That through it to the east is "Street 4".
DrawnMap grid_town(const geo::LocalFrame& frame);

// The tiles of a z/x/y folder of zoom 14.
land::LoadedMap load_map_folder(const std::filesystem::path& folder);
// From a name that ends in -Z-X-Y; for any other, a tile in Berlin.
geo::TileId tile_named_by(const std::filesystem::path& file);

}  // namespace ortholap::test
