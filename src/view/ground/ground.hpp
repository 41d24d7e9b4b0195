#pragma once

#include <memory>
#include <span>

#include "draw/canvas.hpp"
#include "geo/local_frame.hpp"
#include "land/streams.hpp"
#include "land/terrain/terrain.hpp"
#include "render/draw_list.hpp"
#include "view/camera/camera.hpp"
#include "view/ground/wish_list.hpp"
#include "view/paint/painter.hpp"

namespace ortholap::view {

struct GroundState {
  bool blank = false;                      // some pixel of ground has no tile
  bool blurred = false;                    // some ground comes from a coarser tile than wanted
  bool settled = false;                    // all in view is as good as it will get
  bool map_pending = false;                // the map under the car may still come
  GroundKind kind = GroundKind::invented;  // under the car
  int tiles_held = 0;
  int tiles_to_paint = 0;
};

// The painted tiles under the camera: chooses them, asks for their photos and map, and has them painted off this
// thread.
class Ground {
 public:
  // `streams` must outlive it.
  Ground(const GroundOptions& options, land::Streams& streams);
  Ground(const Ground&) = delete;
  Ground& operator=(const Ground&) = delete;
  ~Ground();

  // Once a frame; it updates the photo queue too. `frame` is the one in force at the camera. `path` starts with the
  // car as it is now, and runs some seconds ahead.
  void update(const Camera& camera, const geo::LocalFrame& frame, std::span<const Forecast> path);
  // Both run from 0 to 1, and count from the next update.
  void set_weather(double rain, double wetness);
  // A picture by that camera, with the ground or the sky and nothing else. It borrows tiles until the next update.
  render::DrawList picture() const;
  GroundState state() const;
  // What the tiles are being painted from. Never null; a new one takes its place whenever the map changes.
  std::shared_ptr<const land::Place> place() const;
  const land::Terrain& terrain() const;

  // A north-up map round `centre` that fills `canvas`, from the coarse tiles at hand: the minimap when roaming.
  // It has those tiles loaded, so call it again from time to time.
  void draw_overview(draw::Canvas& canvas, const geo::LocalFrame& frame, geo::Vec2 centre, double metres_per_pixel);
  // Only has them loaded, so that they are ready when it is first drawn.
  void want_overview(draw::Size size, const geo::LocalFrame& frame, geo::Vec2 centre, double metres_per_pixel);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace ortholap::view
