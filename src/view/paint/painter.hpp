#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "geo/local_frame.hpp"
#include "land/place.hpp"
#include "track/track.hpp"
#include "view/paint/hill_shade.hpp"
#include "view/paint/photo_layer.hpp"

namespace ortholap::view {

struct GroundOptions {
  geo::LocalFrame home;                       // the frame that the track is laid out in
  std::shared_ptr<const track::Track> track;  // never null
  bool paint_track = true;                    // --paint
  std::vector<double> worn_line_m;            // the racing line's offset at each station, to darken; may be empty
  std::optional<std::uint32_t> ground_rgb;    // the course's own colour of open ground
  bool night = false;
};

enum class GroundKind : std::uint8_t { photo, map, invented };

struct PaintJob {
  geo::TileId tile;                          // x within the world; y may lie beyond the map's edge
  std::vector<PhotoLayer> photos;            // from the top down: each fills what those before it leave transparent
  bool draft = false;                        // without scenery, because a frame is waiting
  std::shared_ptr<const land::Place> place;  // null for one with no map
  int map_zoom = -1;
  bool awaits_map = false;  // so nothing is invented, only to vanish again
  int wet_steps = 0;        // up to kWetSteps
};

// Turns photos, the scenery where they end, and the track into tiles. Any number of threads may share one.
class Painter {
 public:
  explicit Painter(GroundOptions options);

  std::shared_ptr<const Texture> paint(const PaintJob& job) const;
  // The same in short steps, for a thread that has frames to draw too. Each call of the result gives null until the
  // last.
  using Painting = std::function<std::shared_ptr<const Texture>()>;
  Painting begin(PaintJob job) const;

  // Whether the job's photos only tint the scenery, or may leave some of it bare.
  bool shows_scenery(const PaintJob& job) const;
  bool shows_photo_at(const PaintJob& job, geo::MercatorPoint point) const;

  const std::shared_ptr<const land::Circuit>& circuit() const { return circuit_; }
  geo::TileFrame frame_of(geo::TileId tile) const { return {tile, world_m_}; }

 private:
  class Work;

  enum class PhotoUse : std::uint8_t {
    none,
    backdrop,  // too coarse to be the ground, so it tints the scenery
    soft,      // the ground, with a solid road painted on it
    sharp,     // the ground, and the road too
  };

  PhotoUse use_of_photos(const PaintJob& job) const;

  GroundOptions options_;
  double world_m_;  // at the start, which sets the size of all scenery
  std::shared_ptr<const land::Circuit> circuit_;
  land::Place unmapped_;
};

}  // namespace ortholap::view
