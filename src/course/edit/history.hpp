#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace ortholap::course {

// Every state that something has had, for undo and redo without a limit. A state never changes, so a job may share it.
template <typename State>
class History {
 public:
  explicit History(State first) : states_{std::make_shared<const State>(std::move(first))} {}

  const State& now() const { return *states_[at_]; }
  const std::shared_ptr<const State>& shared() const { return states_[at_]; }

  // What had been undone can no longer be redone.
  void add(State state) {
    states_.resize(++at_);
    states_.push_back(std::make_shared<const State>(std::move(state)));
  }

  bool can_undo() const { return at_ > 0; }
  bool can_redo() const { return at_ + 1 < states_.size(); }
  void undo() { at_ -= can_undo() ? 1 : 0; }
  void redo() { at_ += can_redo() ? 1 : 0; }

 private:
  std::vector<std::shared_ptr<const State>> states_;
  std::size_t at_ = 0;
};

}  // namespace ortholap::course
