#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/car/physics.hpp"
#include "sim/line/plan.hpp"
#include "sim/race/collision.hpp"
#include "sim/race/event.hpp"
#include "sim/race/lap.hpp"
#include "sim/race/upkeep.hpp"
#include "sim/setup.hpp"

namespace ortholap::sim {

inline constexpr int kStartLights = 5;

class PitRoute;

enum class Phase : std::uint8_t { on_grid, racing, spinning, thrown };

struct Penalty {
  Foul foul = Foul::collision;
  int seconds = 0;        // added to the race time at the flag
  int other = -1;         // the car that was hit, or -1
  std::int64_t tick = 0;  // when it was given
};

// What the cars around do to one car in a race.
struct Battle {
  double tow = 0.0;         // 0 in clean air, and 1 right behind another car
  bool drs_earned = false;  // it came to this DRS zone within a second of a car ahead
  bool blue_flag = false;   // a car that is a lap ahead is close behind
  int contact_ticks = 0;    // for which another hit still belongs to the same incident
  int shoved_car = -1;      // the last that it pushed, through its own fault
  int shove_ticks = 0;      // for which that car's crash would be its doing
};

struct Car {
  Body body;
  Phase phase = Phase::on_grid;
  int phase_ticks = 0;                    // since the phase began
  track::Place place;                     // meaningless without a road
  std::optional<track::Place> pit_place;  // on the pit lane, while the car is in it
  int level = 0;                          // 1 on a bridge's deck
  track::Surface left_surface = track::Surface::asphalt;
  track::Surface right_surface = track::Surface::asphalt;
  double height_m = 0.0;    // above the ground, when thrown
  double tumble_rad = 0.0;  // roll, when thrown
  bool wrong_way = false;
  Timing timing;
  // Along the centreline, over all laps. It is place.s_m plus whole laps, so negative on a grid behind the line.
  double progress_m = 0.0;
  int crashes = 0;
  std::optional<std::int64_t> finish_ms;  // race time at the chequered flag, with its penalties
  bool retired = false;                   // given up on: it stood still after the winner had finished

  bool solid = true;        // false while other cars pass through it: crashed, just rejoined, slowed for a cut, or done
  int shield_ticks = 0;     // it stays so for at least this long
  bool off_track = false;   // all four wheels
  int off_track_ticks = 0;  // since it left
  double on_track_progress_m = 0.0;       // where it last was on the track, and will rejoin
  double owed_s = 0.0;                    // gained by a cut; the car is slowed until it has given this back
  VoidReason offence = VoidReason::none;  // of this tick, for the lap timer
  int overtake_ticks = 0;                 // for which overtake mode stays on
  double best_progress_m = 0.0;
  int stalled_ticks = 0;  // since it last bettered that

  Battle battle;
  std::vector<Penalty> penalties;
  double damage = 0.0;  // from 0 to 1; a stop mends it

  int penalty_s() const;
  Upkeep upkeep;
  Handling handling;  // follows from the upkeep and the sky

  bool done() const { return finish_ms.has_value() || retired; }
};

// A braking board or a cone.
struct Marker {
  enum class Kind : std::uint8_t { board, cone };

  int id = 0;
  Kind kind = Kind::cone;
  geo::Pose pose;
  int level = 0;
  int label_m = 0;     // on a board: 150, 100 or 50
  int hits = 0;        // it goes at the third
  int rest_ticks = 0;  // until another touch counts as a new hit
};

// When the first car reached a point of the race.
struct FrontMark {
  double progress_m = 0.0;
  std::int64_t tick = 0;
};

// An entrant's car with its wings set for the track, and the plan for it. Entrants with the same car share them.
struct Equipment {
  CarPtr spec;
  std::shared_ptr<const Plan> plan;
  std::shared_ptr<const PitRoute> pit_route;  // null in a run with no stops
};

// All that one car's step may know, besides its collisions and its sightings of other cars. Nothing in it changes
// during a tick.
struct CarContext : DriveContext {
  const Entrant& entrant;
  Limits limits;
  bool in_race;
  bool in_company;  // there are other cars
  std::int64_t tick;
  std::int64_t start_tick;
  const Setup& setup;
  Sky sky;
  const PitRoute* pit_route;

  bool cruises() const { return entrant.cruise_mps.has_value(); }
};

struct World {
  Setup setup;
  std::vector<Equipment> equipment;  // for each car; never null
  double air_kgpm3 = kSeaLevelAirKgpm3;
  std::int64_t tick = 0;
  std::int64_t start_tick = 0;  // when the lights go out; 0 in a time trial, which has none
  int lights = 0;               // start lights burning
  std::vector<Car> cars;
  std::vector<Marker> markers;
  std::vector<Collision> collisions;  // found at the end of the last tick
  std::vector<FrontMark> front;       // the leaders' way through a race, for the gaps
  Sky sky;                            // follows from the setup and the tick

  double seconds() const { return static_cast<double>(tick) * kTickS; }
  const track::Track& track() const { return *setup.track; }
  bool is_race() const { return setup.kind == RunKind::race; }
  int first_human() const { return setup.first_human(); }
  const Entrant& entrant(int car) const { return setup.entrants[car]; }
  const CarSpec& spec(int car) const { return *equipment[car].spec; }
  const Plan& plan(int car) const { return *equipment[car].plan; }
  bool cruises(int car) const { return entrant(car).cruise_mps.has_value(); }
  CarContext context(int car) const {
    return {{track(), spec(car), air_kgpm3, plan(car), cars.empty() ? Handling{} : cars[car].handling},
            entrant(car),
            setup.limits,
            is_race(),
            setup.entrants.size() > 1,
            tick,
            start_tick,
            setup,
            sky,
            equipment[car].pit_route.get()};
  }
  // To the chequered flag; 0: no end.
  int total_laps() const { return track().closed() ? setup.laps : 1; }
};

// `plan` saves making it again for the track and one of the cars.
// Throws std::invalid_argument for a setup that cannot be run.
World make_world(const Setup& setup, const std::shared_ptr<const Plan>& plan = nullptr);

// One tick, with a command for each car. Appends what happened to `events`.
// Each car and marker steps from its command, last tick's collisions and last tick's cars, and changes only itself.
// The contact pass then separates what overlaps, and the lap timers look at where the cars went.
void step(World& world, std::span<const Command> commands, std::vector<Event>& events);

// Every car has taken the flag, or been given up on.
bool is_over(const World& world);

// Of all that a world carries from tick to tick.
std::uint64_t state_hash(const World& world);

struct Standing {
  int car = 0;
  std::string name;
  int position = 1;
  int laps = 0;
  double time_s = 0.0;  // the sum of its finished laps, and at the flag of its penalties
  double gap_s = 0.0;   // behind the leader
  int laps_down = 0;
  bool finished = false;
  bool retired = false;
  int penalty_s = 0;
};

// The live order, leader first; the results once the race is over.
std::vector<Standing> standings(const World& world);

}  // namespace ortholap::sim
