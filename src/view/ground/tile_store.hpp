#pragma once

#include <cstdint>
#include <unordered_map>

#include "land/streams.hpp"
#include "render/mosaic.hpp"
#include "view/ground/map_feed.hpp"
#include "view/ground/paint_pool.hpp"
#include "view/ground/wish_list.hpp"

namespace ortholap::view {

// The painted tiles, each kept up to date with the best photo and map that have loaded for it.
class TileStore {
 public:
  struct Standing {
    bool sharp = false;     // painted, and from the photo or map that is wanted unless that will not come
    bool finished = false;  // nothing would improve it
  };

  TileStore(const GroundOptions& options, land::Streams& streams);

  // Takes in what has been painted, and sets the painters and the queue to work on the wishes.
  void update(const WishList& wishes, const MapNeed& map_need, std::span<const geo::TileId> terrain = {});
  void set_wet_steps(int steps) { wet_steps_ = steps; }
  // That tile or its nearest ancestor. If there is none it paints one at once, so that no frame has a hole.
  render::Cell cell_for(geo::TileId tile);
  // Forgets the tiles that have gone longest unwanted, and none that the frame at hand uses.
  void trim(std::size_t spare);

  Standing standing(geo::TileId tile) const;
  GroundKind kind_at(geo::MercatorPoint point, int zoom) const;
  const MapFeed& map() const { return map_; }
  int held() const { return static_cast<int>(entries_.size()); }
  int to_paint() const { return to_paint_; }

 private:
  // What a tile was painted from. Greater is better.
  struct Grade {
    bool finished = false;  // not a draft
    int photo_zoom = -1;
    int layers = 0;
    int neighbours = 0;

    friend auto operator<=>(const Grade&, const Grade&) = default;
  };

  struct Entry {
    std::shared_ptr<const Texture> texture;  // null until it has been painted
    Grade grade;
    MapBasis map;
    bool see_through = false;  // its top photo has holes, for coarser ones to fill
    int wet_steps = 0;
    Standing standing;
    std::uint64_t used = 0;
  };

  static Grade grade_of(const PaintJob& job);
  PaintJob job_for(geo::TileId tile, std::optional<geo::TileId> photo, bool draft = false) const;
  PhotoLayer layer_round(geo::TileId tile, const land::Photo& photo) const;
  void review(const Wish& wish, std::vector<PaintJob>& urgent, std::vector<PaintJob>& touch_ups);
  void keep(const Painted& painted);

  land::Streams& streams_;
  Painter painter_;
  MapFeed map_;
  PaintPool pool_{painter_};
  std::unordered_map<geo::TileId, Entry> entries_;
  std::uint64_t frame_ = 0;
  int to_paint_ = 0;
  int wet_steps_ = 0;
};

}  // namespace ortholap::view
