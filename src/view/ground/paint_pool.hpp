#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "jobs/executor.hpp"
#include "view/paint/painter.hpp"

namespace ortholap::view {

struct Painted {
  PaintJob job;
  std::shared_ptr<const Texture> texture;
};

// Paints tiles in jobs that give way to the frame.
class PaintPool {
 public:
  explicit PaintPool(const Painter& painter);

  // Replaces all that has not been started. The first is the most urgent. A tile that is in hand is left out.
  void assign(std::vector<PaintJob> jobs);
  // Throws what a painter has thrown.
  std::vector<Painted> collect();

 private:
  struct Begun {
    PaintJob job;
    Painter::Painting painting;
  };

  void post_painters();  // under the lock
  void paint_next();

  const Painter& painter_;
  std::mutex mutex_;
  std::vector<PaintJob> waiting_;     // the most urgent last
  std::vector<geo::TileId> in_hand_;  // started, and not yet collected
  std::vector<Begun> begun_;          // between two of their steps
  std::vector<Painted> finished_;
  std::size_t posted_ = 0;  // jobs that have yet to take a tile
  jobs::Group painters_;
};

}  // namespace ortholap::view
