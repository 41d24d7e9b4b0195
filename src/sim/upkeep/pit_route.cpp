#include "sim/upkeep/pit_route.hpp"

#include <algorithm>
#include <cmath>

#include "geo/easing.hpp"
#include "sim/line/stepper.hpp"

namespace ortholap::sim {
namespace {

constexpr double kCrossOverS = 2.0;  // from the racing line to the lane's side of the road
constexpr double kShortestApproachM = 30.0;
constexpr double kLongestApproachShare = 0.1;  // of the lap
// A driver straightens what is shorter than this within the lane's width, so a bend is measured over it.
constexpr int kBendReachPoints = 8;
constexpr double kPitGripShare = 0.85;  // off the line the road is dusty, and the walls are near
constexpr double kMergingShare = 0.9;   // of the racing line's ceiling, when the driver takes over
constexpr double kNoseLeadM = 3.0;      // the nose crosses the line before the centre does

constexpr double kEdgeMergeM = 30.0;
constexpr double kLineMergeM = 90.0;
constexpr double kLongestMergeM = 250.0;
constexpr double kEdgeShare = 0.85;  // of the way from the middle, which keeps off the kerbs
constexpr double kRoomyStraightM = 200.0;
constexpr double kShortStraightM = 20.0;
constexpr double kStraightRadiusM = 250.0;

bool is_straight(const track::Track& track, int station, double length_m) {
  for (int step = 0; step * track.spacing_m() < length_m; ++step) {
    if (std::abs(track.station(station + step).curvature_per_m) * kStraightRadiusM > 1.0) return false;
  }
  return true;
}

PathPoint dusty_point() { return {.footing = {.grip = kPitGripShare}}; }

double curvature_through(geo::Vec2 a, geo::Vec2 b, geo::Vec2 c) {
  const double sides_m3 = geo::distance(a, b) * geo::distance(b, c) * geo::distance(a, c);
  return sides_m3 > 0.0 ? 2.0 * geo::cross(b - a, c - b) / sides_m3 : 0.0;
}

}  // namespace

PitRoute::PitRoute(const DriveContext& ideal) : limit_mps_(ideal.track.pit_lane()->limit_mps) {
  lay_approach(ideal);
  for (const track::Station& station : ideal.track.pit_lane()->road.stations())
    points_.push_back({.position = station.position});
  last_in_lane_ = size() - 1;
  lay_merge(ideal);
  measure_points();
  find_speeds(ideal);
  drive_through_loss_s_ = find_loss_s(ideal);
}

void PitRoute::lay_approach(const DriveContext& ideal) {
  const track::Track& track = ideal.track;
  const track::PitLane& pit = *track.pit_lane();
  const track::Place mouth = track.locate(pit.road.station(0).position, pit.lap_stations.front());
  const double approach_m =
      std::min(std::max(kCrossOverS * ideal.plan.points[mouth.station].speed_mps, kShortestApproachM),
               kLongestApproachShare * track.length_m());
  first_in_lane_ = std::max(static_cast<int>(approach_m / track.spacing_m()), 1);
  first_station_ = track.wrap_index(mouth.station - first_in_lane_);
  turn_in_s_m_ = track.station(first_station_).s_m;
  for (int step = 0; step < first_in_lane_; ++step) {
    const int station = track.wrap_index(first_station_ + step);
    const PlanPoint& line = ideal.plan.points[station];
    const double share = static_cast<double>(step) / first_in_lane_;
    const double offset_m = geo::mix(line.offset_m, mouth.offset_m, geo::smooth_step(share));
    points_.push_back({.position = track.station(station).beside(offset_m)});
  }
}

// On a straight the car keeps to the edge, clear of those at full speed. Before a corner it joins the racing line, and
// keeps the wheel until it is through: a driver who got it back there would have no time to save the car.
void PitRoute::lay_merge(const DriveContext& ideal) {
  const track::Track& track = ideal.track;
  const track::Place mouth = track.locate(points_.back().position, track.pit_lane()->lap_stations.back());
  const bool keeps_to_edge = is_straight(track, mouth.station, kRoomyStraightM);
  const double longest_m = std::min(kLongestMergeM, kLongestApproachShare * track.length_m());
  const double merge_m = std::min(keeps_to_edge ? kEdgeMergeM : kLineMergeM, longest_m);
  for (int step = 1;; ++step) {
    last_station_ = track.wrap_index(mouth.station + step);
    const double along_m = step * track.spacing_m();
    const PlanPoint& line = ideal.plan.points[last_station_];
    const double edge_m = std::clamp(mouth.offset_m, line.span.right_m, line.span.left_m) * kEdgeShare;
    const double share = geo::smooth_step(geo::ramp(along_m, 0.0, merge_m));
    const double offset_m = geo::mix(mouth.offset_m, keeps_to_edge ? edge_m : line.offset_m, share);
    points_.push_back({.position = track.station(last_station_).beside(offset_m)});
    if (along_m >= longest_m || (along_m >= merge_m && is_straight(track, last_station_, kShortStraightM))) break;
  }
}

void PitRoute::measure_points() {
  for (int index = 0; index < size(); ++index) {
    const auto near = [&](int step) { return points_[std::clamp(index + step, 0, size() - 1)].position; };
    Point& here = points_[index];
    here.forward = geo::unit(near(1) - near(-1));
    here.along_m = index > 0 ? points_[index - 1].along_m + geo::distance(near(-1), near(0)) : 0.0;
    const int reach = std::min({kBendReachPoints, index, size() - 1 - index});
    here.curvature_per_m = curvature_through(near(-reach), near(0), near(reach));
  }
}

void PitRoute::find_speeds(const DriveContext& ideal) {
  const track::PitLane& pit = *ideal.track.pit_lane();
  const Stepper stepper(ideal.spec, ideal.air_kgpm3);
  const PathPoint road = dusty_point();
  const int limit_from = point_of_lane(pit.road.index_at(pit.limited.from_m - kNoseLeadM));
  const int limit_to = point_of_lane(pit.road.index_at(pit.limited.to_m));
  limit_from_m_ = points_[limit_from].along_m;

  const double merging_mps = kMergingShare * ideal.plan.points[last_station_].ceiling_mps;
  points_.back().bend_speed2 = merging_mps * merging_mps;
  points_.back().limit_speed2 = stepper.cornering(road, 0.0);
  for (int index = size() - 2; index >= 0; --index) {
    Point& here = points_[index];
    const Point& next = points_[index + 1];
    const double step_m = next.along_m - here.along_m;
    const double bend_per_m = std::abs(next.curvature_per_m);
    here.bend_speed2 = std::min(stepper.cornering(road, std::abs(here.curvature_per_m)),
                                stepper.braking(road, bend_per_m, next.bend_speed2, step_m));
    here.limit_speed2 = index > limit_to      ? next.limit_speed2
                        : index >= limit_from ? limit_mps_ * limit_mps_
                                              : stepper.braking(road, bend_per_m, next.limit_speed2, step_m);
  }
}

// The time to where the car is back at the plan's speed, less the plan's time to there.
double PitRoute::find_loss_s(const DriveContext& ideal) const {
  const track::Track& track = ideal.track;
  const Stepper stepper(ideal.spec, ideal.air_kgpm3);
  const PathPoint road{.motor_kw = ideal.spec.hybrid.motor_kw};
  double speed_mps = ideal.plan.points[first_station_].speed_mps;
  double time_s = 0.0;
  const auto run = [&](double step_m, double bend_per_m, double most) {
    speed_mps = std::min(std::sqrt(stepper.accelerating(road, bend_per_m, speed_mps * speed_mps, step_m)), most);
    time_s += step_m / speed_mps;
  };
  for (int index = 1; index < size(); ++index) {
    run(points_[index].along_m - points_[index - 1].along_m, std::abs(points_[index].curvature_per_m),
        most_mps(index, 1.0));
  }
  int station = last_station_;
  for (int step = 0; step < std::ssize(track.stations()) / 4; ++step) {
    const PlanPoint& from = ideal.plan.points[station];
    if (speed_mps >= from.speed_mps) break;
    station = track.wrap_index(station + 1);
    const PlanPoint& to = ideal.plan.points[station];
    run(geo::distance(from.position, to.position), std::abs(from.curvature_per_m), to.speed_mps);
  }
  const double on_line_s = ideal.plan.points[station].time_s - ideal.plan.points[first_station_].time_s;
  return time_s - (on_line_s < 0.0 ? on_line_s + ideal.plan.lap_time_s : on_line_s);
}

std::optional<int> PitRoute::lane_station(int index) const {
  return index >= first_in_lane_ && index <= last_in_lane_ ? std::optional(index - first_in_lane_) : std::nullopt;
}

int PitRoute::passed_point(geo::Vec2 position, int index) const {
  while (index + 1 < size() && geo::dot(position - points_[index + 1].position, points_[index + 1].forward) >= 0.0) {
    ++index;
  }
  return index;
}

geo::Pose PitRoute::pose_at(double along_m, int from_index) const {
  while (from_index + 1 < size() && points_[from_index + 1].along_m <= along_m) ++from_index;
  const Point& from = points_[from_index];
  return {from.position + from.forward * (along_m - from.along_m), from.forward};
}

double PitRoute::most_mps(int index, double grip) const {
  const Point& here = points_[index];
  const double limit2 = limit_mps_ * limit_mps_;
  return std::sqrt(std::min(here.bend_speed2 * grip, limit2 + (here.limit_speed2 - limit2) * grip));
}

}  // namespace ortholap::sim
