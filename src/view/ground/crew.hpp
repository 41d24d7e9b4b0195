#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace ortholap::view {

int core_count();
// For the calling thread, which then runs mainly when the frame's threads do not.
void lower_thread_priority();

// Shares out the parts of a frame. Each thread takes the next part when it is free, and the caller works too, so a
// helper that wakes late delays nothing.
class Crew {
 public:
  explicit Crew(int threads);  // the caller included
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  // Returns when `work`, which must not throw, has been called for each part.
  void share(int parts, const std::function<void(int part)>& work);

 private:
  void take_parts(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable wake_;
  std::condition_variable done_;
  const std::function<void(int)>* work_ = nullptr;
  int parts_ = 0;
  int next_ = 0;
  int unfinished_ = 0;
  bool stopping_ = false;
  std::vector<std::thread> helpers_;
};

}  // namespace ortholap::view
