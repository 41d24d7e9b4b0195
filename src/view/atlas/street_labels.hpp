#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "draw/canvas.hpp"
#include "land/map/loaded_map.hpp"
#include "view/atlas/map_window.hpp"

namespace ortholap::view {

// A straight part of a named street.
struct NameRoom {
  const std::string* name = nullptr;  // the tile's
  geo::MercatorPoint middle;
  double length = 0.0;  // in Mercator's units
  int slant_deg = 0;    // clockwise on the screen, from -90 to 90
};

// Those whose middles lie in the tile, the longest first.
std::vector<NameRoom> rooms_for_names(const land::MapTile& tile);

// The names of streets, along them, where they fit and cover no other.
class StreetLabels {
 public:
  // A few new names are lettered each frame. False while more are to come.
  bool draw(draw::Canvas& canvas, const MapWindow& window, const land::LoadedMap& map, double size_px);

 private:
  struct TileRooms {
    std::shared_ptr<const land::MapTile> tile;
    std::vector<NameRoom> rooms;
  };
  struct Label {
    draw::Canvas picture;
    double length_px = 0.0;
  };

  std::vector<const NameRoom*> rooms_in_view(const MapWindow& window, const land::LoadedMap& map, double size_px);
  static Label lettered(const NameRoom& room, double size_px);

  std::map<geo::TileId, TileRooms> tiles_;
  std::map<std::tuple<std::string, int, int>, Label, std::less<>> labels_;  // by name, slant and size
};

}  // namespace ortholap::view
