#pragma once

#include <optional>
#include <span>

#include "draw/canvas.hpp"
#include "sim/race/world.hpp"
#include "view/camera/camera.hpp"

namespace ortholap::view {

// The world at the moment of a frame, which lies between two ticks.
struct Moment {
  const sim::World& world;
  std::span<const geo::Pose> poses;  // of each car, interpolated
  int followed = sim::kPlayer;       // the car that the camera and the instruments are on
  std::optional<geo::Pose> ghost;
};

struct SceneOptions {
  bool racing_line = false;
  bool cars_only = false;  // --paint off: no deck, markers, skid marks or dust
};

// All that lies on the ground and changes: racing line, skid marks, markers, cars, dust and bridge decks.
class Scene {
 public:
  // After every tick.
  void observe(const sim::World& world, std::span<const sim::Event> events);
  void draw(draw::Canvas& canvas, const Camera& camera, const Moment& moment, const SceneOptions& options);
  // Forgets marks and dust, after a restart or a seek.
  void clear();
};

}  // namespace ortholap::view
