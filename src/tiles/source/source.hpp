#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "geo/mercator.hpp"

namespace ortholap::tiles {

struct CoverBox {
  geo::MercatorPoint north_west;
  geo::MercatorPoint south_east;
};

// Answers with status 200 by which a source means that it has no photo.
struct NoDataForms {
  bool blank = false;  // a picture of one colour
  bool json = false;
  bool empty = false;
};

struct Terms {
  std::string note;
  bool prefetch = false;  // and export
  std::optional<int> max_prefetch_tiles;
  bool one_course_only = false;
  std::optional<int> max_cache_days;
  bool cache_by_headers_only = false;
  std::optional<int> connections;  // nothing for a typed template, whose user may choose
};

inline constexpr int kDefaultConnections = 4;
inline constexpr int kSharpZoom = 16;  // about 2 m a pixel: the coarsest in which a road shows

// Where photos come from, and on what terms.
struct Source {
  std::string id;      // fit to show: never holds a key
  std::string covers;  // in words
  std::string url;     // a template, which may hold a key: never show it
  std::vector<std::string> subdomains{"a", "b", "c"};
  std::string key;
  std::filesystem::path path;  // a z/x/y folder or an MBTiles file, in place of the URL
  std::string cache_name;

  std::vector<CoverBox> boxes;  // none: the whole world
  int min_zoom = 0;
  int max_zoom = 19;
  bool automatic = false;  // may be picked for the player
  bool slow = false;
  NoDataForms no_data;
  std::optional<geo::Wpos> sample;  // a place that it has a photo of

  std::string credit;
  std::string link;
  std::filesystem::path logo;
  Terms terms;

  bool is_local() const { return !path.empty(); }
  bool is_sharp() const { return max_zoom >= kSharpZoom; }
  bool needs_key() const { return url.find("{key}") != std::string::npos; }
  bool overlaps(geo::TileId tile) const;
  bool contains(geo::Wpos place) const { return overlaps(geo::tile_at(place, geo::kMaxZoom)); }
  bool serves(geo::TileId tile) const { return tile.z >= min_zoom && tile.z <= max_zoom && overlaps(tile); }
};

}  // namespace ortholap::tiles
