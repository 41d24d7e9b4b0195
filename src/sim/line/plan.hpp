#pragma once

#include <span>
#include <vector>

#include "sim/car/physics.hpp"
#include "sim/line/corridor.hpp"
#include "sim/line/deployment.hpp"
#include "sim/line/slowed_speeds.hpp"
#include "track/track.hpp"

namespace ortholap::sim {

// The ideal lap where it passes one of the track's stations.
struct PlanPoint {
  geo::Vec2 position;
  geo::Vec2 forward;
  double offset_m = 0.0;         // from the centreline, positive to the left
  double curvature_per_m = 0.0;  // positive to the left
  double distance_m = 0.0;       // along the racing line, from station 0
  double time_s = 0.0;           // from station 0
  double speed_mps = 0.0;
  double ceiling_mps = 0.0;  // the most from which the car can still take this corner and all that follow
  OffsetRange span;          // the offsets that keep the car on the road and its kerbs
  OffsetRange room;          // the shifts from the line from which it can ease back in time to stay within the spans
  int gear = 1;
  bool braking = false;
  bool drs = false;
};

// The racing line and the speed along it, for one car on one track. It is advice, and no force comes from it.
struct Plan {
  std::uint64_t car_hash = 0;     // of the car that it advises
  double wing_level = 0.5;        // the fastest here
  std::vector<PlanPoint> points;  // one for each station; empty without a road
  double length_m = 0.0;          // of the racing line
  double lap_time_s = 0.0;
  std::vector<double> sectors_s;
  std::vector<double> braking_points_s_m;  // along the centreline, where each braking zone starts
  Deployment deployment;                   // empty unless the car is a hybrid
  SlowedSpeeds slowed;
};

// One car on one track: all that its driver goes by. It refers to values that must outlive it.
struct DriveContext {
  const track::Track& track;
  const CarSpec& spec;
  double air_kgpm3;
  const Plan& plan;
  Handling handling;

  // The plan's speed and ceiling at a station, for the grip and the weight that the car has now.
  double planned_mps(int station) const {
    return is_ideal() ? plan.points[station].speed_mps : plan.slowed.speed_mps(station, handling);
  }
  double ceiling_mps(int station) const {
    return is_ideal() ? plan.points[station].ceiling_mps : plan.slowed.ceiling_mps(station, handling);
  }
  bool is_ideal() const { return handling.grip == 1.0 && handling.lightness == 1.0 && handling.downforce == 1.0; }
  DriveContext along(const Plan& other) const { return {track, spec, air_kgpm3, other, handling}; }
};

Plan make_plan(const track::Track& track, const CarSpec& car);

// The same car on another line, given as one offset for each station.
Plan plan_along(const DriveContext& ideal, std::span<const double> offsets_m);

// A copy of its plan with the speeds and times that its handling allows, to show and to compare with. Needs a road.
Plan slowed_plan(const DriveContext& context);

// The plan's time from station 0 to that distance along the centreline. Needs a road.
double plan_time_at_s(const track::Track& track, const Plan& plan, double s_m);

// What a car at that place meets: the surfaces under its wheels, the road's shape, the air and DRS.
Conditions conditions_at(const DriveContext& context, const track::Place& place, const Body& body);

}  // namespace ortholap::sim
