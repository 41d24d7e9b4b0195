#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace ortholap::tiles {

// Threads that take jobs in order. Jobs that have not begun when it goes are dropped.
class Workers {
 public:
  explicit Workers(int count);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  void post(std::function<void()> job);

 private:
  void work();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> jobs_;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

// Carries results from any thread to the one that takes them.
template <typename Item>
class Inbox {
 public:
  void put(Item item) {
    const std::lock_guard lock(mutex_);
    items_.push_back(std::move(item));
    woken_ = true;
    changed_.notify_one();
  }

  void wake() {
    const std::lock_guard lock(mutex_);
    woken_ = true;
    changed_.notify_one();
  }

  // Waits up to `wait_s` for an item or a wake().
  std::vector<Item> take(double wait_s = 0.0) {
    std::unique_lock lock(mutex_);
    if (wait_s > 0.0) changed_.wait_for(lock, std::chrono::duration<double>(wait_s), [this] { return woken_; });
    woken_ = false;
    return std::exchange(items_, {});
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Item> items_;
  bool woken_ = false;
};

}  // namespace ortholap::tiles
