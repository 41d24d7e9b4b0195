#include "view/ground/paint_pool.hpp"

#include <algorithm>
#include <utility>

namespace ortholap::view {
namespace {

constexpr int kMostPainters = 4;

}  // namespace

PaintPool::PaintPool(const Painter& painter)
    : painter_(painter), painters_(jobs::Priority::paint, std::clamp(jobs::core_count() - 1, 1, kMostPainters)) {}

void PaintPool::assign(std::vector<PaintJob> jobs) {
  std::reverse(jobs.begin(), jobs.end());
  const std::lock_guard lock(mutex_);
  std::erase_if(jobs,
                [this](const PaintJob& job) { return std::count(in_hand_.begin(), in_hand_.end(), job.tile) > 0; });
  waiting_.swap(jobs);
  post_painters();
}

void PaintPool::post_painters() {
  for (; posted_ < waiting_.size() + begun_.size(); ++posted_) painters_.post([this] { paint_next(); });
}

std::vector<Painted> PaintPool::collect() {
  painters_.rethrow();
  const std::lock_guard lock(mutex_);
  for (const Painted& painted : finished_) std::erase(in_hand_, painted.job.tile);
  return std::exchange(finished_, {});
}

void PaintPool::paint_next() {
  std::unique_lock lock(mutex_);
  --posted_;
  if (begun_.empty()) {
    if (waiting_.empty()) return;
    in_hand_.push_back(waiting_.back().tile);
    begun_.push_back({waiting_.back(), painter_.begin(waiting_.back())});
    waiting_.pop_back();
  }
  Begun tile = std::move(begun_.back());
  begun_.pop_back();
  lock.unlock();
  // A painter with a thread of its own need not stop.
  const bool pauses = jobs::Executor::current().is_inline();
  std::shared_ptr<const Texture> texture = tile.painting();
  while (!texture && !pauses) texture = tile.painting();
  if (texture) tile.painting = nullptr;
  lock.lock();
  if (texture) return finished_.push_back({std::move(tile.job), std::move(texture)});
  begun_.push_back(std::move(tile));
  post_painters();
}

}  // namespace ortholap::view
