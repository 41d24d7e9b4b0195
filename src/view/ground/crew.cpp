#include "view/ground/crew.hpp"

#include <SDL_thread.h>

#include <algorithm>

#ifdef __linux__
#include <sched.h>
#include <unistd.h>
#endif

namespace ortholap::view {

int core_count() {
#ifdef __linux__
  // A container may be kept to a few of the machine's cores.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

void lower_thread_priority() {
#ifdef __linux__
  // SDL's lowest priority would starve the painters whenever another program is busy. This leaves them a quarter.
  [[maybe_unused]] const int niceness = nice(5);
#else
  SDL_SetThreadPriority(SDL_THREAD_PRIORITY_LOW);
#endif
}

Crew::Crew(int threads) {
  for (int helper = 1; helper < threads; ++helper) {
    helpers_.emplace_back([this] {
      std::unique_lock lock(mutex_);
      while (!stopping_) {
        take_parts(lock);
        wake_.wait(lock, [this] { return stopping_ || next_ < parts_; });
      }
    });
  }
}

Crew::~Crew() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void Crew::share(int parts, const std::function<void(int)>& work) {
  std::unique_lock lock(mutex_);
  work_ = &work;
  parts_ = unfinished_ = parts;
  next_ = 0;
  wake_.notify_all();
  take_parts(lock);
  done_.wait(lock, [this] { return unfinished_ == 0; });
}

void Crew::take_parts(std::unique_lock<std::mutex>& lock) {
  while (next_ < parts_) {
    const int part = next_++;
    lock.unlock();
    (*work_)(part);
    lock.lock();
    if (--unfinished_ == 0) done_.notify_one();
  }
}

}  // namespace ortholap::view
