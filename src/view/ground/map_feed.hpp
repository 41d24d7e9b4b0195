#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "land/streams.hpp"
#include "view/paint/painter.hpp"

namespace ortholap::view {

// What the camera needs of the map.
struct MapNeed {
  geo::MercatorPoint car;
  geo::MercatorPoint centre;            // of the view
  double view_radius_m = 0.0;           // 0 for a view whose distance is lost in haze
  std::span<const geo::TileId> others;  // wanted for something other than the picture
  bool drives = true;                   // then the full detail round the car is wanted, however wide the view
};

// What a tile's scenery was made from.
struct MapBasis {
  std::vector<geo::TileId> under;   // the map's tiles that it overlaps...
  std::vector<geo::TileId> beside;  // ...and those that only reach it with a shadow or a boat
  bool incomplete = false;          // more may come, so nothing was invented
  land::Climate climate;

  // Whether a tile painted from `before` now looks plainly wrong, or only differs at all.
  bool overturns(const MapBasis& before) const;
  bool improves(const MapBasis& before) const;
};

// Chooses the map's tiles, and keeps the land::Place that they make up to date.
class MapFeed {
 public:
  // A stated ground colour holds for good. Without one it follows the coarse photo under the car.
  MapFeed(const land::Streams& streams, const Painter& painter, std::optional<std::uint32_t> ground_rgb);

  // Before the queue's update: the tiles to ask for, the most urgent first.
  std::span<const geo::TileId> choose(const MapNeed& need);
  // After it.
  void take_in();

  const std::shared_ptr<const land::Place>& place() const { return place_; }
  // Whether a map tile that has been asked for, and that overlaps this tile, may still come.
  bool awaited(geo::TileId tile) const;
  bool awaited_at_car() const { return awaited(geo::tile_at(car_, geo::kMaxZoom)); }
  bool settled() const { return pending_.empty(); }

  void add_to(PaintJob& job) const;
  MapBasis basis_of(const PaintJob& job) const;

 private:
  void want_round(geo::MercatorPoint centre, double radius_m, int zoom);
  bool is_wanted(geo::TileId tile) const;
  land::Climate climate_at_car();

  land::Stream<land::MapTile> map_;
  land::Stream<land::Image> photos_;
  const Painter& painter_;
  bool climate_stated_;
  std::optional<geo::TileId> climate_photo_;  // the last that was read

  geo::MercatorPoint car_;
  int detail_zoom_ = -1;
  int view_zoom_ = -1;  // coarser than the detail when the view is too wide for it
  std::vector<geo::TileId> wanted_;
  std::vector<geo::TileId> pending_;
  std::shared_ptr<const land::Place> place_;
};

}  // namespace ortholap::view
