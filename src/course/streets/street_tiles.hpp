#pragma once

#include <span>
#include <string>
#include <vector>

#include "land/map/loaded_map.hpp"
#include "tiles/options.hpp"

namespace ortholap::course {

inline constexpr int kStreetZoom = 14;          // the first at which every schema has all of its streets
inline constexpr double kRouteMarginM = 900.0;  // how far a route may stray from the lines between its places
inline constexpr std::size_t kMostStreetTiles = 150;

// The tiles of that zoom within the margin of the lines that join the places in turn. Throws io::InputError for more
// than kMostStreetTiles.
std::vector<geo::TileId> street_tiles(std::span<const geo::Wpos> places, double margin_m = kRouteMarginM,
                                      int zoom = kStreetZoom);

struct StreetTiles {
  land::LoadedMap map;
  std::string credit;
  int failed = 0;                    // tiles that could not be had
  std::vector<std::string> notices;  // what went wrong, with the remedy
};

// Waits for those tiles of `options.map`, from any kind of source and through the cache: for programs with no frames.
// Throws io::InputError for a source that is unknown or malformed.
StreetTiles read_street_tiles(const tiles::ImageryOptions& options, std::span<const geo::Wpos> places,
                              double margin_m = kRouteMarginM);

}  // namespace ortholap::course
