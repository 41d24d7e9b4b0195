#include "tiles/source/source.hpp"

#include <algorithm>

namespace ortholap::tiles {

bool Source::overlaps(geo::TileId tile) const {
  const geo::MercatorPoint north_west = geo::point_in(tile, 0.0, 0.0);
  const geo::MercatorPoint south_east = geo::point_in(tile, 1.0, 1.0);
  return boxes.empty() || std::any_of(boxes.begin(), boxes.end(), [&](const CoverBox& box) {
           return box.north_west.x < south_east.x && box.south_east.x > north_west.x &&
                  box.north_west.y < south_east.y && box.south_east.y > north_west.y;
         });
}

}  // namespace ortholap::tiles
