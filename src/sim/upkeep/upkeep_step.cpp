#include "sim/upkeep/upkeep_step.hpp"

#include <algorithm>
#include <memory>

#include "sim/car/engine.hpp"
#include "sim/race/damage.hpp"
#include "sim/upkeep/fuel.hpp"
#include "sim/upkeep/pit_route.hpp"
#include "sim/upkeep/pit_stop.hpp"
#include "sim/upkeep/strategy.hpp"
#include "sim/upkeep/tyres.hpp"
#include "sim/upkeep/weather.hpp"

namespace ortholap::sim {
namespace {

// The grip that a car loses for each share of its mass that is fuel: tyres grip less under load, and the tank sits
// high.
constexpr double kGripLostToFuel = 0.2;

void lay_pit_routes(World& world) {
  for (int car = 0; car < std::ssize(world.equipment); ++car) {
    int same = 0;
    while (&world.plan(same) != &world.plan(car)) ++same;
    world.equipment[car].pit_route =
        same < car ? world.equipment[same].pit_route : std::make_shared<const PitRoute>(world.context(car));
  }
}

// A car that starts at speed has the speed that its grip allows.
void slow_to_grip(Car& car, const CarContext& context) {
  if (context.is_ideal() || context.cruises() || !context.track.has_road()) return;
  const double share = context.planned_mps(car.place.station) / car.body.speed_mps();
  if (share >= 1.0) return;
  const Body before = car.body;
  car.body = make_body(context.spec, before.pose, share * before.speed_mps());
  car.body.yaw_rate_radps = share * before.yaw_rate_radps;
  car.body.battery = before.battery;
}

// On the grid the tyres are fitted at once. On the way in only the choice of them can change, until they are on.
void take_call(Car& car, Command::Call call, const CarContext& context) {
  Upkeep& upkeep = car.upkeep;
  if (call == Command::Call::stay_out && !upkeep.is_coming_in()) upkeep.call.reset();
  for (const Compound tyres : kCompounds) {
    if (call != Command::call_for(tyres)) continue;
    if (car.phase == Phase::on_grid) {
      upkeep.stints.back().compound = tyres;
    } else if (context.pit_route != nullptr) {
      upkeep.call = tyres;
    }
  }
}

void use_up(Car& car, double distance_m, const CarContext& context) {
  Upkeep& upkeep = car.upkeep;
  const double work_m = distance_m * tyre_work(car.body.grip_used, car.body.speed_mps() / top_speed_mps(context.spec));
  upkeep.tyre_work_m += work_m;
  upkeep.worn += context.setup.wear * work_m * wear_per_m(upkeep.compound(), context.sky.wetness);
  upkeep.fuel_kg = std::max(upkeep.fuel_kg - distance_m * fuel_kg_per_m(context.setup, context.spec), 0.0);
}

}  // namespace

void begin_upkeep(World& world) {
  world.sky = sky_at(world.setup, 0.0);
  if (has_upkeep(world.setup) && world.track().pit_lane()) lay_pit_routes(world);
  for (int index = 0; index < std::ssize(world.cars); ++index) {
    Car& car = world.cars[index];
    const std::optional<Compound> chosen = world.entrant(index).tyres;
    car.upkeep.stints.front().compound = chosen ? *chosen : starting_tyres(car, world.context(index));
    car.upkeep.fuel_kg = starting_fuel_kg(world.setup, world.spec(index));
    car.handling = handling_of(car, world.spec(index), world.sky.wetness);
    slow_to_grip(car, world.context(index));
  }
}

Plan wet_plan(const track::Track& track, const CarSpec& car, const Plan& dry) {
  const Handling handling{.grip = tyre_grip(Compound::wet, 0.0, kHeavyRain)};
  return slowed_plan({track, car, air_density_kgpm3(track.def().altitude_m), dry, handling});
}

Handling handling_of(const Car& car, const CarSpec& spec, double wetness) {
  const Upkeep& upkeep = car.upkeep;
  const double lightness = spec.mass_kg / (spec.mass_kg + upkeep.fuel_kg);
  return {.grip = tyre_grip(upkeep.compound(), upkeep.worn, wetness) * (1.0 - kGripLostToFuel * (1.0 - lightness)),
          .lightness = lightness,
          .downforce = 1.0 - lost_downforce(car.damage)};
}

void step_upkeep(Car& car, Command::Call call, Mileage before, const CarContext& context) {
  if (!has_upkeep(context.setup)) return;
  if (call != Command::Call::none) take_call(car, call, context);
  if (context.setup.wear > 0.0 && !car.done()) use_up(car, car.body.odometer_m - before.odometer_m, context);
  car.handling = handling_of(car, context.spec, context.sky.wetness);
  if (context.pit_route == nullptr) return;
  car.upkeep.call_due = false;
  if (car.phase == Phase::racing && car.upkeep.stage == PitStage::none)
    watch_pit_entry(car, before.progress_m, context);
}

}  // namespace ortholap::sim
