#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "geo/mercator.hpp"
#include "land/geometry/box_index.hpp"
#include "land/kinds.hpp"

namespace ortholap::land {

// A tile's side in its own units, whatever extent its file had. x runs east and y south.
inline constexpr double kMapUnits = 4096.0;

// Each is many times what the heaviest tiles on Earth need.
inline constexpr std::size_t kMostMapBytes = std::size_t{32} << 20U;
inline constexpr std::size_t kMostMapPoints = 4'000'000;
inline constexpr std::size_t kMostMapShapes = 400'000;
inline constexpr double kMostMapOverdraw = 2000.0;   // the boxes round all its shapes, in areas of the tile
inline constexpr double kMostMapShoreSides = 400.0;  // the length of its shores and piers, in sides of the tile

// One line, or one outline and its holes. The layer that holds it says which fields count.
struct MapShape {
  std::uint32_t first_ring = 0;
  std::uint32_t ring_count = 0;
  Cover cover = Cover::bare;
  WayKind way = WayKind::path;
  Level level = Level::ground;
  bool oneway = false;
  bool ramp = false;
  bool steps = false;
  std::int8_t layer = 0;  // of two ways that cross, the higher passes over
  float height_m = 0.0F;  // 0: unknown
  float base_m = 0.0F;    // above 0 for a building's part that starts in the air
  std::optional<std::uint32_t> colour;
  std::uint32_t name = 0;  // among MapTile::names
};

struct MapLayer {
  std::vector<MapShape> shapes;
  BoxIndex index;
};

// A vector tile, in the same terms whichever schema it came in. Shapes run on a little past its sides.
struct MapTile {
  struct Point {
    float x = 0.0F;
    float y = 0.0F;
  };

  geo::TileId id;
  MapLayer areas;
  MapLayer ways;
  MapLayer buildings;
  MapLayer street_names;  // lines too, which some schemas cut differently from the ways
  std::vector<std::string> names;
  std::vector<Point> points;
  std::vector<std::uint32_t> ring_starts{0};  // among the points, and one past the last

  // The share of each cell that is roof or street, row by row. Cells are 75 m at the equator, from zoom 14 on.
  int built_cells = 0;  // along a side
  std::vector<float> built;

  // Scaled, and then moved.
  Ring line(const MapShape& shape, double scale = 1.0, Vec2 shift = {}) const;
  Polygon polygon(const MapShape& shape, double scale = 1.0, Vec2 shift = {}) const;
  double unit_m() const;
  std::size_t bytes() const;
};

// Reads a Mapbox Vector Tile that is not compressed, in the OpenMapTiles, Shortbread or Protomaps schema. No bytes
// make an empty tile. Throws io::InputError, with the cause, for one that is cut, corrupt or past a limit.
MapTile decode_map_tile(geo::TileId id, std::string_view bytes);

}  // namespace ortholap::land
