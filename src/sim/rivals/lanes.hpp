#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/line/plan.hpp"

namespace ortholap::sim {

enum class Lane : std::uint8_t { line, left, right };

// What a driver knows of the road ahead of a station.
struct Outlook {
  double to_single_file_m = 0.0;  // 0 where two cars do not fit side by side
  double to_corner_s = 0.0;       // on the ideal lap; 0 from the braking point to the exit
  double inside = 1.0;            // of this corner or the next: 1 is the left, and -1 the right
};

// The racing line, and a pair of lines on which two cars can take the whole lap side by side.
// Each has its own speeds, since the inside of a corner is tighter.
class Lanes {
 public:
  // `ideal` is the context's plan.
  Lanes(const DriveContext& context, std::shared_ptr<const Plan> ideal);

  const Plan& operator[](Lane lane) const { return lane == Lane::line ? *ideal_ : lane == Lane::left ? left_ : right_; }

  const Outlook& outlook(int station) const { return outlooks_[station]; }

 private:
  std::shared_ptr<const Plan> ideal_;
  Plan left_;
  Plan right_;
  std::vector<Outlook> outlooks_;
};

}  // namespace ortholap::sim
