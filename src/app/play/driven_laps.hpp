#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "laps/trace.hpp"

namespace ortholap::app {

// The laps that an analysis can choose from: the last hundred, over restarts too. A copy shares them.
class DrivenLaps {
 public:
  void add(laps::Trace lap) {
    laps_.push_back(std::make_shared<const laps::Trace>(std::move(lap)));
    ++since_start_;
    if (laps_.size() > kMostKept) laps_.pop_front();
  }
  void restart() { since_start_ = 0; }
  // The run has gone back to when it had finished that many.
  void rewind_to(std::size_t finished) {
    for (; since_start_ > finished && !laps_.empty(); --since_start_) laps_.pop_back();
  }

  std::size_t size() const { return laps_.size(); }
  // Null with none.
  const laps::Trace* best() const {
    std::vector<sim::Lap> times;
    times.reserve(laps_.size());
    for (const auto& lap : laps_) times.push_back(lap->lap);
    const std::optional<std::size_t> index = sim::best_lap(times);
    return index ? laps_[*index].get() : nullptr;
  }
  std::vector<laps::Trace> all() const {
    std::vector<laps::Trace> copies;
    for (const auto& lap : laps_) {
      copies.push_back(*lap);
      if (copies.size() + since_start_ <= laps_.size()) copies.back().name += ", before";
    }
    return copies;
  }

 private:
  static constexpr std::size_t kMostKept = 100;

  std::deque<std::shared_ptr<const laps::Trace>> laps_;
  std::size_t since_start_ = 0;
};

}  // namespace ortholap::app
