#pragma once

#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "view/paint/painter.hpp"

namespace ortholap::view {

struct Painted {
  PaintJob job;
  std::shared_ptr<const Texture> texture;
};

// Paints tiles on threads that give way to the frame's, and that sleep when there is nothing to paint.
class PaintPool {
 public:
  explicit PaintPool(const Painter& painter);
  PaintPool(const PaintPool&) = delete;
  PaintPool& operator=(const PaintPool&) = delete;
  ~PaintPool();

  // Replaces all that has not been started. The first is the most urgent. A tile that is in hand is left out.
  void assign(std::vector<PaintJob> jobs);
  // Throws what a painter has thrown.
  std::vector<Painted> collect();

 private:
  void work();

  const Painter& painter_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<PaintJob> waiting_;     // the most urgent last
  std::vector<geo::TileId> in_hand_;  // started, and not yet collected
  std::vector<Painted> finished_;
  std::exception_ptr failure_;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace ortholap::view
