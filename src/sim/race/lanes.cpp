#include "sim/race/lanes.hpp"

#include <algorithm>
#include <vector>

namespace ortholap::sim {
namespace {

constexpr double kLaneGapM = 1.1;     // between the sides of two cars
constexpr int kSmoothingPasses = 60;  // blurs over about 10 m, so that the ends of kerbs put no kinks in a lane

// How far a lane lies to its side of the racing line: not at all where the line already runs along that edge, and a
// whole car and gap where it runs along the other. The two lanes are thus always that far apart.
std::vector<double> lane_shifts_m(const Plan& ideal, double side) {
  std::vector<double> shifts_m;
  shifts_m.reserve(ideal.points.size());
  for (const PlanPoint& point : ideal.points) {
    const double width_m = point.span.left_m - point.span.right_m;
    const double edge_m = side > 0.0 ? point.span.left_m : point.span.right_m;
    shifts_m.push_back((edge_m - point.offset_m) * std::min(1.0, (ideal.car.width_m + kLaneGapM) / width_m));
  }
  return shifts_m;
}

Plan lane_plan(const track::Track& track, const Plan& ideal, double side) {
  std::vector<double> offsets_m = lane_shifts_m(ideal, side);
  const int count = static_cast<int>(offsets_m.size());
  for (int pass = 0; pass < kSmoothingPasses; ++pass) {
    const std::vector<double> rough_m = offsets_m;
    for (int i = 0; i < count; ++i) {
      offsets_m[i] = (rough_m[i > 0 ? i - 1 : track.wrap_index(-1)] + 2.0 * rough_m[i] +
                      rough_m[i + 1 < count ? i + 1 : track.wrap_index(count)]) /
                     4.0;
    }
  }
  for (int i = 0; i < count; ++i) offsets_m[i] += ideal.points[i].offset_m;
  return plan_along(track, ideal, offsets_m);
}

}  // namespace

Lanes::Lanes(const track::Track& track, std::shared_ptr<const Plan> ideal)
    : ideal_(std::move(ideal)), left_(lane_plan(track, *ideal_, 1.0)), right_(lane_plan(track, *ideal_, -1.0)) {}

}  // namespace ortholap::sim
