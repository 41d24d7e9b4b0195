#pragma once

#include "sim/car/forces.hpp"
#include "sim/line/plan.hpp"

namespace ortholap::sim {

// A speed to hold, and how it changes along the road.
struct SpeedGoal {
  double speed_mps = 0.0;
  double change_mps2 = 0.0;

  SpeedGoal scaled(double share) const { return {speed_mps * share, change_mps2 * share * share}; }
};

inline SpeedGoal slower(SpeedGoal a, SpeedGoal b) { return b.speed_mps < a.speed_mps ? b : a; }

// What a driver sees and feels during one tick, and the controls that would follow the plan from there.
// The autopilot and the assists both drive with it. It refers to its arguments, and needs a road.
class Cockpit {
 public:
  Cockpit(const DriveContext& context, const Body& body, const track::Place& place);

  double speed_mps() const { return speed_mps_; }
  double beside_line_m() const { return beside_line_m_; }  // positive to the left
  // The cosine and sine of the angle from the line's direction to the car's, positive to the left.
  geo::Vec2 heading() const { return heading_; }
  double off_road_m() const;  // how far the car's centre is outside the plan's span
  const PlanPoint& point() const { return from_; }

  // For the grip and the weight that the car has now.
  SpeedGoal planned_speed() const;
  SpeedGoal ceiling() const;

  // The steering that follows the line `shift_m` to its left, as a share of the lock. Beyond 1 there is too little.
  double steering_for(double shift_m) const;
  // The steering that the car has now.
  double present_steering() const;
  // The pedals that reach the goal while the car steers so. A `steering` beyond the lock slows the car as well.
  Command controls_for(SpeedGoal goal, double steering) const;

 private:
  SpeedGoal goal(double from_mps, double to_mps) const;
  double curvature_ahead_per_m(double ahead_m) const;
  Grip grip_turning(double turn) const;

  const track::Track& track_;
  const CarSpec& spec_;
  const Plan& plan_;
  const Body& body_;
  track::Place place_;
  int station_;  // the last that the car has passed
  const PlanPoint& from_;
  const PlanPoint& to_;
  Conditions conditions_;
  Forces forces_;
  double speed_mps_;
  double step_m_ = 0.0;
  double share_ = 0.0;  // of the way between the two points
  double beside_line_m_ = 0.0;
  geo::Vec2 heading_;
  geo::Vec2 course_;  // as heading_, for the way the car travels
};

std::int8_t to_steer(double share);
std::uint8_t to_pedal(double share);

}  // namespace ortholap::sim
