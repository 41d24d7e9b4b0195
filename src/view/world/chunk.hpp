#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "geo/tile_frame.hpp"
#include "land/place.hpp"
#include "render/mesh.hpp"
#include "view/world/relief.hpp"

namespace ortholap::view {

// What a view needs of the world's shape.
enum class Form : std::uint8_t {
  flat,  // things stand on a level plane, which is drawn by other means
  low,   // hills, and nothing as tall as the high camera
  whole,
};

// A chunk's level of detail, from the coarsest.
enum class Finesse : std::uint8_t {
  draft,  // land and road alone, made while a frame waits
  distant,
  far,
  near,
};

// Heights at the corners of a square grid. Each cell is two triangles, which meet from its first corner to its last.
struct HeightGrid {
  geo::Affine from_map;  // to cells
  int cells = 0;         // along a side
  std::vector<double> heights_m;

  double& corner(int column, int row) { return heights_m[row * (cells + 1) + column]; }
  double corner(int column, int row) const { return heights_m[row * (cells + 1) + column]; }
  // Beyond the grid it is that of the nearest side; with no grid, 0.
  double at(geo::Vec2 point) const;
};

// A building, for a camera to keep out of.
struct Obstacle {
  std::vector<std::vector<geo::Vec2>> outline;
  geo::Bounds box{{}};
  double base_m = 0.0;
  double top_m = 0.0;
};

// The land of one map tile, with all that stands on it.
struct Chunk {
  std::shared_ptr<const render::Mesh> solids;
  std::shared_ptr<const render::Mesh> netting;  // fences, which are mostly air
  std::vector<Vec3> lamps;
  std::vector<Obstacle> obstacles;
  HeightGrid ground;
  Vec3 middle;  // of a ball that holds it all
  double radius_m = 0.0;
};

struct ChunkRecipe {
  geo::TileId tile;
  double world_m = 0.0;  // the painter's, so that what stands is where it is painted
  Form form = Form::whole;
  Finesse finesse = Finesse::near;
  std::shared_ptr<const Relief> relief;
  std::shared_ptr<const land::Place> place;
  bool bare = false;    // --paint off: nothing stands
  bool invents = true;  // not over a photo, nor where the map may yet come
  bool night = false;
};

Chunk build_chunk(const ChunkRecipe& recipe);

}  // namespace ortholap::view
