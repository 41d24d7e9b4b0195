#pragma once

#include <optional>
#include <vector>

#include "sim/line/plan.hpp"

namespace ortholap::sim {

// One car's way from the racing line, down the pit lane and out on to the lap, with the speeds that it allows.
class PitRoute {
 public:
  // Needs a track with a pit lane.
  explicit PitRoute(const DriveContext& ideal);

  struct Point {
    geo::Vec2 position;
    geo::Vec2 forward;
    double along_m = 0.0;
    double curvature_per_m = 0.0;
    double bend_speed2 = 0.0;   // the square of the most from which the ideal car takes every bend ahead
    double limit_speed2 = 0.0;  // and of the most from which it keeps the speed limit
  };

  const Point& point(int index) const { return points_[index]; }
  int size() const { return static_cast<int>(points_.size()); }
  // Where it leaves the racing line, along the lap, and how far from there the lane begins.
  double turn_in_s_m() const { return turn_in_s_m_; }
  double approach_m() const { return points_[first_in_lane_].along_m; }

  int point_of_lane(int station) const { return first_in_lane_ + station; }
  std::optional<int> lane_station(int index) const;  // nothing on the lap
  // The point that a car has last passed, searching on from `index`.
  int passed_point(geo::Vec2 position, int index) const;
  // Beyond the end it goes straight on.
  geo::Pose pose_at(double along_m, int from_index) const;

  double limit_from_m() const { return limit_from_m_; }
  double limit_mps() const { return limit_mps_; }
  // The most that a car with that share of the ideal grip may do there.
  double most_mps(int index, double grip) const;

  // What the way through costs against the racing line, without the stop in the box.
  double drive_through_loss_s() const { return drive_through_loss_s_; }

 private:
  void lay_approach(const DriveContext& ideal);
  void lay_merge(const DriveContext& ideal);
  void measure_points();
  void find_speeds(const DriveContext& ideal);
  double find_loss_s(const DriveContext& ideal) const;

  std::vector<Point> points_;
  int first_station_ = 0;  // of the lap
  int last_station_ = 0;
  int first_in_lane_ = 0;  // of the points
  int last_in_lane_ = 0;
  double turn_in_s_m_ = 0.0;
  double limit_from_m_ = 0.0;
  double limit_mps_ = 0.0;
  double drive_through_loss_s_ = 0.0;
};

}  // namespace ortholap::sim
