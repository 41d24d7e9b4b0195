#pragma once

#include <algorithm>
#include <cmath>

#include "geo/exact_math.hpp"
#include "geo/units.hpp"
#include "geo/vec2.hpp"
#include "sim/car/car_spec.hpp"

namespace ortholap::sim {

// The International Standard Atmosphere.
double air_density_kgpm3(double altitude_m);

// What the road offers a car that turns one way.
struct Footing {
  double grip = 1.0;         // share of the grip of asphalt
  geo::Vec2 bank{1.0, 0.0};  // cosine and sine of the banking, positive when it leans into the turn
  double slope = 0.0;        // rise for each metre ahead
  double dip_per_m = 0.0;    // how the slope changes: positive in a dip, and negative over a crest
  double upright = 1.0;      // the cosine of the slope's angle
};

// The shape of the road under a car, as that car faces.
struct Relief {
  double banking_rad = 0.0;  // positive when the road leans to the left
  double slope = 0.0;
  double dip_per_m = 0.0;
};

// `turn` is any number that is positive in a left turn.
inline Footing make_footing(double grip, const Relief& relief, double turn) {
  Footing footing{.grip = grip, .slope = relief.slope, .dip_per_m = relief.dip_per_m};
  if (relief.banking_rad != 0.0) footing.bank = geo::exact::turn(turn < 0.0 ? -relief.banking_rad : relief.banking_rad);
  if (relief.slope != 0.0) footing.upright = 1.0 / std::sqrt(1.0 + relief.slope * relief.slope);
  return footing;
}

// The most that the tyres can do in each direction alone.
struct Grip {
  double cornering_mps2 = 0.0;
  double braking_mps2 = 0.0;
  double traction_mps2 = 0.0;
  double load = 1.0;        // on the tyres, in units of the car's weight
  double climb_mps2 = 0.0;  // what the slope takes; negative downhill
};

// What is left of a car's aerodynamic forces: damage takes downforce, and a slipstream takes drag.
struct AeroShares {
  double downforce = 1.0;
  double drag = 1.0;
};

// The forces on one car in one air, each divided by the car's mass. The step and the speed profile share them, which
// is why the ideal lap can be driven. With L the load on the tyres in units of the car's weight:
//
//   L    = cos(bank) * (cos(slope) + dip * v^2 / g) + cornering * sin(bank) / g + air * lift area * v^2 / (2 m g)
//   grip = friction * g * L / (1 + load sensitivity * (L - 1))
//   x^2 + y^2 + coupling * x * y <= 1, for the shares x and y of the grip along and across the car
//
// Speeds are over the map, and a climb takes g times its slope, so that height and speed trade as energy does.
class Forces {
 public:
  Forces(const CarSpec& spec, double air_kgpm3, AeroShares aero = {})
      : tyres_(spec.tyres),
        load_per_speed2_(aero.downforce * 0.5 * air_kgpm3 * spec.lift_area_m2() / (spec.mass_kg * geo::kGravityMps2)),
        drag_per_speed2_(aero.drag * 0.5 * air_kgpm3 * spec.drag_area_m2() / spec.mass_kg),
        drs_drag_saving_(spec.aero.drs_drag_saving),
        flap_cornering_(spec.aero.active_wings ? kStraightCornering : kDrsMostCornering) {}

  // `speed2` is the square of the speed, here and below.
  Grip grip(double speed2, const Footing& footing) const {
    const double load = std::max(load_at_rest(footing) + load_per_speed2(footing) * speed2, kLeastLoad);
    const double level_mps2 =
        footing.grip * tyres_.friction * geo::kGravityMps2 * load / (1.0 + tyres_.load_sensitivity * (load - 1.0));
    return {footing.bank.y == 0.0 ? level_mps2 : banked_cornering_mps2(load, footing),
            level_mps2 * tyres_.braking_share, level_mps2 * tyres_.traction_share, load,
            geo::kGravityMps2 * footing.slope};
  }

  // The square of the speed at which that curvature takes all the grip.
  double corner_speed2(double curvature_per_m, const Footing& footing) const;

  // The share of the grip along the car that is left while cornering takes the share `across`.
  double share_left(double across) const {
    const double half = 0.5 * tyres_.coupling * across;
    return across < 1.0 ? std::sqrt(half * half + 1.0 - across * across) - half : 0.0;
  }

  // 1 at the limit, for shares that are not negative.
  double share_used(double along, double across) const {
    return std::sqrt(along * along + across * across + tyres_.coupling * along * across);
  }

  // From 0 to 1, where a flap may open: it shuts before the car needs its wing.
  double flap_opening(double across) const { return geo::ramp(across, flap_cornering_ + 0.05, flap_cornering_ - 0.05); }

  // Air, rolling, and the tyres' slip while cornering takes the share `across` of `grip`. It opposes any motion.
  double drag_mps2(double speed2, double flap_opening, const Grip& grip, double across) const {
    const double air_mps2 = drag_per_speed2_ * speed2 * (1.0 - flap_opening * drs_drag_saving_);
    const double rolling_mps2 = tyres_.rolling_resistance * geo::kGravityMps2 * grip.load;
    return air_mps2 + rolling_mps2 + tyres_.slip_angle_rad * across * across * grip.cornering_mps2;
  }

  // That and the climb, for a car that goes forwards.
  double resistance_mps2(double speed2, double flap_opening, const Grip& grip, double across) const {
    return drag_mps2(speed2, flap_opening, grip, across) + grip.climb_mps2;
  }

 private:
  static constexpr double kLeastLoad = 1e-3;        // over a crest too fast, the tyres do next to nothing
  static constexpr double kDrsMostCornering = 0.7;  // shares of the grip
  static constexpr double kStraightCornering = 0.3;

  // A quantity that grows in a straight line with some unknown.
  struct Linear {
    double at_zero = 0.0;
    double slope = 0.0;
  };

  static double load_at_rest(const Footing& footing) { return footing.bank.x * footing.upright; }
  double load_per_speed2(const Footing& footing) const {
    return load_per_speed2_ + footing.bank.x * footing.dip_per_m * (1.0 / geo::kGravityMps2);
  }
  double banked_cornering_mps2(double load, const Footing& footing) const;
  double where_grip_runs_out(Linear need_mps2, Linear load, double surface_grip) const;

  Tyres tyres_;
  double load_per_speed2_;
  double drag_per_speed2_;
  double drs_drag_saving_;
  double flap_cornering_;
};

}  // namespace ortholap::sim
