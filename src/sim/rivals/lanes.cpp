#include "sim/rivals/lanes.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "sim/line/racing_line.hpp"

namespace ortholap::sim {
namespace {

constexpr double kLaneGapM = 1.2;         // between the sides of two cars
constexpr double kLeastSpanM = 0.05;      // each way, for the line between the lanes on a road too narrow for two
constexpr double kLeastLaneGapM = 0.6;    // with less, the cars go in single file
constexpr double kMostOfLock = 0.8;       // a lane that needs more leaves none for keeping clear
constexpr double kCorneringShare = 0.97;  // of the ceiling: from here the grip sets the speed, and not the engine
constexpr double kTurningMps2 = 7.0;      // more than lining up for a corner takes
constexpr double kFarOff = 1e6;

double half_apart_m(const track::Station& station, const CarSpec& car) {
  const double spare_m = station.left.edge_m + station.right.edge_m - car.width_m - kLaneGapM;
  return std::clamp(spare_m, 0.0, car.width_m + kLaneGapM) / 2.0;
}

// The racing line of a car as wide as two.
Path line_between_lanes(const DriveContext& ideal) {
  const track::Track& track = ideal.track;
  std::vector<OffsetRange> corridor;
  corridor.reserve(ideal.plan.points.size());
  for (std::size_t i = 0; i < ideal.plan.points.size(); ++i) {
    const OffsetRange& span = ideal.plan.points[i].span;
    const double middle_m = (span.left_m + span.right_m) / 2.0;
    const double reach_m =
        std::max(span.left_m - middle_m - half_apart_m(track.stations()[i], ideal.spec), kLeastSpanM);
    corridor.push_back({middle_m - reach_m, middle_m + reach_m});
  }
  return least_curvature_line(track, corridor, ideal.spec);
}

Plan lane_beside(const Path& between, double side, const DriveContext& ideal) {
  std::vector<double> offsets_m;
  offsets_m.reserve(between.points.size());
  for (std::size_t i = 0; i < between.points.size(); ++i) {
    offsets_m.push_back(between.points[i].offset_m + side * half_apart_m(ideal.track.stations()[i], ideal.spec));
  }
  return plan_along(ideal, offsets_m);
}

// In a bend a car's nose and tail swing out, and take more of the road.
bool two_fit(const PlanPoint& left, const PlanPoint& right, const CarSpec& car) {
  const double bend_per_m = std::max(std::abs(left.curvature_per_m), std::abs(right.curvature_per_m));
  const double swing_m = bend_per_m * car.length_m * car.length_m / 8.0;
  return left.offset_m - right.offset_m >= car.width_m + swing_m + kLeastLaneGapM &&
         bend_per_m * car.min_turn_radius_m <= kMostOfLock;
}

// From the end backwards, and twice round a circuit.
std::vector<Outlook> survey_road(const DriveContext& ideal, const Plan& left, const Plan& right) {
  const std::vector<PlanPoint>& line = ideal.plan.points;
  const int count = static_cast<int>(line.size());
  const double spacing_m = ideal.track.spacing_m();
  std::vector<Outlook> outlooks(line.size());
  Outlook outlook{kFarOff, kFarOff};
  for (int step = (ideal.track.closed() ? 2 : 1) * count - 1; step >= 0; --step) {
    const int i = step % count;
    const PlanPoint& point = line[i];
    const bool in_corner = point.speed_mps > kCorneringShare * point.ceiling_mps;
    const bool slowing = line[ideal.track.wrap_index(i + 1)].speed_mps < point.speed_mps;
    outlook.to_single_file_m =
        two_fit(left.points[i], right.points[i], ideal.spec) ? outlook.to_single_file_m + spacing_m : 0.0;
    outlook.to_corner_s = in_corner ? 0.0 : outlook.to_corner_s + spacing_m / point.speed_mps;
    const bool turning = point.speed_mps * point.speed_mps * std::abs(point.curvature_per_m) > kTurningMps2;
    if (in_corner && turning && !slowing) outlook.inside = std::copysign(1.0, point.curvature_per_m);
    outlooks[i] = outlook;
  }
  return outlooks;
}

}  // namespace

Lanes::Lanes(const DriveContext& context, std::shared_ptr<const Plan> ideal) : ideal_(std::move(ideal)) {
  const Path between = line_between_lanes(context);
  left_ = lane_beside(between, 1.0, context);
  right_ = lane_beside(between, -1.0, context);
  outlooks_ = survey_road(context, left_, right_);
}

}  // namespace ortholap::sim
