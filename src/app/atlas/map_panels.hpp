#pragma once

#include <string>
#include <vector>

#include "app/menu/buttons.hpp"
#include "view/atlas/map_window.hpp"

// What stands round the edges of a map.
namespace ortholap::app {

struct Caption {
  std::string title;
  std::string figures;
  std::string hint;
  std::vector<std::string> warnings;
};

// Among a command's inputs, "ctrl+z" and "ctrl+shift+z" are shortcuts.
struct MapCommand {
  Button button;
  std::string help;
  bool repeats = false;  // while its key is held
};

// Those of a group stay on one line. Any that find no room are still on the page of all commands.
using CommandGroup = std::vector<MapCommand>;

struct MapFurniture {
  Caption caption;
  CommandGroup corner;  // at the top right, one under the other
  std::vector<CommandGroup> bar;
  Button more;  // at the end of the bar
};

struct MapPanels {
  std::vector<draw::Rect> covered_px;
  draw::Rect free_px;  // the largest part of the map that they leave
};

// Also draws the scale, with an arrow to the north. `bottom_px` is left free for the credits.
MapPanels draw_map_panels(MenuCanvas& menu, Buttons& buttons, const MapFurniture& furniture,
                          const view::MapWindow& window, double bottom_px);

}  // namespace ortholap::app
