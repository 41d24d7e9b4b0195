#pragma once

#include <span>
#include <vector>

#include "sim/car/physics.hpp"
#include "sim/line/corridor.hpp"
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
  Span span;                 // the offsets that keep the car on the road and its kerbs
  Span room;                 // the shifts from the line from which it can ease back in time to stay within the spans
  bool braking = false;
  bool drs = false;
};

// The racing line and the speed along it, for one car on one track.
struct Plan {
  CarSpec car;  // with the wing level that is fastest here
  double air_density_kgpm3 = kSeaLevelAirKgpm3;
  std::vector<PlanPoint> points;  // one for each station; empty without a road
  double length_m = 0.0;          // of the racing line
  double lap_time_s = 0.0;
  std::vector<double> sectors_s;
  std::vector<double> braking_points_s_m;  // along the centreline, where each braking zone starts
};

Plan make_plan(const track::Track& track, const CarSpec& car);

// The same car, air and DRS zones on another line, given as one offset for each station.
Plan plan_along(const track::Track& track, const Plan& ideal, std::span<const double> offsets_m);

// The plan's time from station 0 to that distance along the centreline. Needs a road.
double plan_time_at_s(const track::Track& track, const Plan& plan, double s_m);

// What a car at that place meets: the surfaces under its wheels, the banking, the air and DRS.
Conditions conditions_at(const track::Track& track, const Plan& plan, const track::Place& place, const Body& body);

}  // namespace ortholap::sim
