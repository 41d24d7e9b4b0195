#pragma once

#include "geo/vec2.hpp"
#include "sim/car/battery.hpp"
#include "sim/car/car_spec.hpp"
#include "sim/car/forces.hpp"
#include "sim/command.hpp"
#include "track/track.hpp"

namespace ortholap::sim {

inline constexpr double kYawLagS = 0.07;           // from steering to turning
inline constexpr double kEngineBrakingMps2 = 1.0;  // with the throttle shut

// A car's motion. The pose is that of its centre.
struct Body {
  geo::Pose pose;
  geo::Vec2 velocity_mps;
  double yaw_rate_radps = 0.0;  // positive to the left
  double steer_rad = 0.0;       // of the front wheels, positive to the left
  int gear = 1;                 // -1 is reverse
  double rpm = 0.0;
  double throttle = 0.0;  // 0 to 1, as applied
  double brake = 0.0;
  bool drs_open = false;   // or the active wings are flat
  double grip_used = 0.0;  // 1 is the tyres' limit; more means that they slide
  double odometer_m = 0.0;
  Battery battery;

  double speed_mps() const { return geo::length(velocity_mps); }
};

// How far a car is from the one that its plan was made for: new soft tyres, a dry road and no load of fuel.
struct Handling {
  double grip = 1.0;       // of the tyres on this road, as a share
  double lightness = 1.0;  // its mass without the fuel, as a share of that with it
  double downforce = 1.0;  // what damage has left
};

// What surrounds a car during one tick.
struct Conditions {
  track::Surface left_surface = track::Surface::asphalt;  // under the wheels of each side
  track::Surface right_surface = track::Surface::asphalt;
  Relief relief;
  double air_density_kgpm3 = kSeaLevelAirKgpm3;
  bool drs_allowed = false;
  Gearbox gearbox = Gearbox::automatic;
  EnergyAdvice energy;
  double road_grip = 1.0;
  Handling handling;
  AeroShares aero;

  double grip() const;  // under the whole car, as a share of that of a circuit's asphalt
  // For each kilogram, with the fuel and the damage.
  AeroShares aero_shares() const {
    return {aero.downforce * handling.downforce * handling.lightness, aero.drag * handling.lightness};
  }
};

// A public road is dustier and less rubbered than a circuit.
inline double road_grip(const track::Track& track) { return track.walled() ? 0.985 : 1.0; }

// Share of the grip of asphalt.
double surface_grip(track::Surface surface);

// The curvature that full steering asks for: a little more than the tyres can hold, so the lock falls with speed.
double lock_per_m(const CarSpec& spec, double cornering_mps2, double speed_mps);

// A car at that pose and speed, in the gear that suits it, with a full battery.
Body make_body(const CarSpec& spec, geo::Pose pose, double speed_mps);

// What the engine and the motor give at full throttle, if the tyres allow.
double full_push_mps2(const Body& body, const CarSpec& spec, const Conditions& conditions, double speed_mps);

// One tick.
Body move_car(const Body& body, Command command, const CarSpec& spec, const Conditions& conditions);

// One tick at exactly `speed_mps` over the ground. The command only steers.
Body cruise_car(const Body& body, Command command, const CarSpec& spec, double speed_mps);

// On asphalt, in a straight line. `slope` is the rise for each metre.
double braking_distance_m(const CarSpec& spec, double from_mps, double to_mps, double slope = 0.0);

}  // namespace ortholap::sim
