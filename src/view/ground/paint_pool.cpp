#include "view/ground/paint_pool.hpp"

#include <algorithm>
#include <utility>

#include "view/ground/crew.hpp"

namespace ortholap::view {
namespace {

constexpr int kMostPainters = 4;

}  // namespace

PaintPool::PaintPool(const Painter& painter) : painter_(painter) {
  const int count = std::clamp(core_count() - 1, 1, kMostPainters);
  for (int i = 0; i < count; ++i) threads_.emplace_back([this] { work(); });
}

PaintPool::~PaintPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void PaintPool::assign(std::vector<PaintJob> jobs) {
  std::reverse(jobs.begin(), jobs.end());
  const bool any = !jobs.empty();
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(jobs,
                  [this](const PaintJob& job) { return std::count(in_hand_.begin(), in_hand_.end(), job.tile) > 0; });
    waiting_.swap(jobs);
  }
  if (any) wake_.notify_all();
}

std::vector<Painted> PaintPool::collect() {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  for (const Painted& painted : finished_) std::erase(in_hand_, painted.job.tile);
  return std::exchange(finished_, {});
}

void PaintPool::work() {
  lower_thread_priority();
  std::unique_lock lock(mutex_);
  for (;;) {
    wake_.wait(lock, [this] { return stopping_ || !waiting_.empty(); });
    if (stopping_) return;
    Painted painted{std::move(waiting_.back()), nullptr};
    waiting_.pop_back();
    in_hand_.push_back(painted.job.tile);
    lock.unlock();
    try {
      painted.texture = painter_.paint(painted.job);
      lock.lock();
      finished_.push_back(std::move(painted));
    } catch (const std::exception&) {
      if (!lock) lock.lock();
      failure_ = std::current_exception();
    }
  }
}

}  // namespace ortholap::view
