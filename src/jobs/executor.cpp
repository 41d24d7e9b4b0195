#include "jobs/executor.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <list>
#include <mutex>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

#include "platform/system.hpp"

namespace ortholap::jobs {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<Executor*> current_executor = nullptr;

Clock::time_point after(double seconds) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

Mode mode_of_environment() {
  if (!platform::has_threads()) return Mode::in_line;
  const char* threads = std::getenv("ORTHOLAP_THREADS");
  return threads != nullptr && std::string_view(threads) == "off" ? Mode::in_line : Mode::threads;
}

}  // namespace

int core_count() { return platform::core_count(); }

class Executor::State {
 public:
  using Lock = std::unique_lock<std::mutex>;

  explicit State(Mode mode) : is_inline(mode == Mode::in_line) {
    constexpr int kMostWaitingThreads = 64;
    constexpr int kMostBackgroundThreads = 6;
    pool_of(Priority::frame).most_threads = core_count() - 1;
    pool_of(Priority::waiting).most_threads = kMostWaitingThreads;
    // One more than the cores, since a load may wait for the disk.
    pool_of(Priority::load).most_threads = std::min(core_count() + 1, kMostBackgroundThreads);
  }

  ~State() {
    {
      const Lock lock(mutex);
      stopping_ = true;
    }
    for (Pool& pool : pools_) {
      pool.wake.notify_all();
      for (std::thread& thread : pool.threads) thread.join();
    }
  }

  void post(Group& group, std::function<void()> work, double delay_s) {
    Pool& pool = pool_of(group.priority_);
    {
      const Lock lock(mutex);
      if (group.cancelling_ || stopping_) return;
      const auto less_urgent = [&](const Job& job) { return job.group->priority_ > group.priority_; };
      pool.jobs.insert(std::find_if(pool.jobs.begin(), pool.jobs.end(), less_urgent),
                       {&group, std::move(work), delay_s > 0.0 ? after(delay_s) : Clock::time_point()});
      ++group.queued_;
      const int threads = static_cast<int>(pool.threads.size());
      if (!is_inline && threads<pool.most_threads&& static_cast<int>(pool.jobs.size())> threads - pool.running) {
        pool.threads.emplace_back([this, &pool] { serve(pool); });
      }
    }
    pool.wake.notify_one();
  }

  void cancel(Group& group) {
    std::list<Job> dropped;  // destroyed outside the lock, since what a job holds may post as it goes
    Lock lock(mutex);
    std::list<Job>& jobs = pool_of(group.priority_).jobs;
    for (auto job = jobs.begin(); job != jobs.end();) {
      if (const auto taken = job++; taken->group == &group) dropped.splice(dropped.end(), jobs, taken);
    }
    group.queued_ = 0;
    group.cancelling_ = true;
    finished_.wait(lock, [&] { return group.running_ == 0; });
    group.cancelling_ = false;
  }

  void wait(const Group& group) {
    Lock lock(mutex);
    while (group.queued_ + group.running_ > 0) {
      Clock::time_point next_due = Clock::time_point::max();
      if (!is_inline || !run_any(lock, next_due)) sleep(finished_, lock, next_due);
    }
  }

  void run_ready(double budget_s) {
    const Clock::time_point end = after(budget_s);
    Clock::time_point next_due = Clock::time_point::max();
    Lock lock(mutex);
    while (run_any(lock, next_due) && Clock::now() < end) {
    }
  }

  const bool is_inline;
  std::mutex mutex;

 private:
  struct Job {
    Group* group;
    std::function<void()> work;
    Clock::time_point due;
  };

  // A thread's niceness cannot be taken back, so threads are kept in pools by what they serve.
  struct Pool {
    std::list<Job> jobs;  // the most urgent first
    std::condition_variable wake;
    std::vector<std::thread> threads;  // started as they are needed
    int most_threads = 0;
    int running = 0;
  };

  Pool& pool_of(Priority priority) { return pools_[static_cast<std::size_t>(std::min(priority, Priority::load))]; }

  static void sleep(std::condition_variable& signal, Lock& lock, Clock::time_point until) {
    if (until == Clock::time_point::max()) return signal.wait(lock);
    signal.wait_until(lock, until);
  }

  void serve(Pool& pool) {
    if (&pool == &pool_of(Priority::load)) platform::give_way_to_the_frame();
    Lock lock(mutex);
    while (!stopping_) {
      Clock::time_point next_due = Clock::time_point::max();
      if (!run_one(pool, lock, next_due)) sleep(pool.wake, lock, next_due);
    }
  }

  bool run_any(Lock& lock, Clock::time_point& next_due) {
    return std::any_of(pools_.begin(), pools_.end(), [&](Pool& pool) { return run_one(pool, lock, next_due); });
  }

  // False when no job may begin; `next_due` is then no later than the first that is only early.
  bool run_one(Pool& pool, Lock& lock, Clock::time_point& next_due) {
    const Clock::time_point now = Clock::now();
    const auto job = std::find_if(pool.jobs.begin(), pool.jobs.end(), [&](const Job& candidate) {
      if (candidate.due > now) next_due = std::min(next_due, candidate.due);
      return candidate.due <= now && candidate.group->running_ < candidate.group->at_once_;
    });
    if (job == pool.jobs.end()) return false;
    Group& group = *job->group;
    std::function<void()> work = std::move(job->work);
    pool.jobs.erase(job);
    --group.queued_;
    ++group.running_;
    ++pool.running;
    // This thread may have been the one that watched the clock for the others.
    if (!pool.jobs.empty()) pool.wake.notify_one();
    lock.unlock();
    std::exception_ptr failure;
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
    }
    work = nullptr;
    lock.lock();
    if (!group.failure_) group.failure_ = std::move(failure);
    --pool.running;
    if (--group.running_ == 0) finished_.notify_all();
    return true;
  }

  std::array<Pool, 3> pools_;
  std::condition_variable finished_;
  bool stopping_ = false;
};

Executor::Executor(Mode mode) : state_(std::make_unique<State>(mode)), previous_(current_executor.exchange(this)) {}

Executor::~Executor() { current_executor = previous_; }

Executor& Executor::current() {
  if (Executor* made = current_executor) return *made;
  static Executor standard(mode_of_environment());
  return standard;
}

bool Executor::is_inline() const { return state_->is_inline; }

void Executor::run_ready(double budget_s) {
  if (is_inline()) state_->run_ready(budget_s);
}

Group::Group(Priority priority, int at_once)
    : executor_(*Executor::current().state_), priority_(priority), at_once_(at_once) {}

Group::~Group() { cancel(); }

void Group::post(std::function<void()> job, double delay_s) { executor_.post(*this, std::move(job), delay_s); }

bool Group::idle() const {
  const std::lock_guard lock(executor_.mutex);
  return queued_ + running_ == 0;
}

void Group::cancel() { executor_.cancel(*this); }

void Group::finish() { executor_.wait(*this); }

void Group::wait() {
  finish();
  rethrow();
}

void Group::rethrow() {
  const std::lock_guard lock(executor_.mutex);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void parallel_for(int parts, int threads, const std::function<void(int)>& work) {
  std::atomic<int> next = 0;
  const auto take_parts = [&] {
    for (int part = next++; part < parts; part = next++) work(part);
  };
  Group helpers(Priority::frame, threads);  // as it goes, it drops those that never woke and waits for the rest
  for (int helper = 1; helper < std::min(threads, parts); ++helper) helpers.post(take_parts);
  take_parts();
}

}  // namespace ortholap::jobs
