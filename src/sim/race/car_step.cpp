#include "sim/race/car_step.hpp"

#include <algorithm>
#include <cmath>

#include "sim/driver/assists.hpp"
#include "sim/driver/line_follower.hpp"
#include "sim/race/battle.hpp"
#include "sim/race/car_ahead.hpp"
#include "sim/race/crash.hpp"
#include "sim/race/cuts.hpp"
#include "sim/race/damage.hpp"
#include "sim/race/hull.hpp"
#include "sim/race/pits.hpp"
#include "sim/race/power_rules.hpp"
#include "sim/race/road.hpp"
#include "sim/race/start.hpp"
#include "sim/race/stewards.hpp"
#include "sim/upkeep/pit_stop.hpp"
#include "sim/upkeep/upkeep_step.hpp"

namespace ortholap::sim {
namespace {

constexpr double kNoticedHitMps = 0.5;  // below this a car only rubs, which makes no event
constexpr double kArcadeHitMps = 1.5;   // a brush is not a hit, even in the arcade
constexpr double kGlancingShare = 0.7;  // the sine of 45 degrees: a wall turns a car that meets it at less
constexpr double kLongestCutS = 5.0;    // a car that gains more is put back, which is quicker than crawling
constexpr double kStrayedBackM = 50.0;  // no car drives back this far in a tick, so it has changed roads
constexpr double kReactionS = 1.0;      // a car does not turn solid in front of one that would hit it this soon
constexpr double kWrongWayMps = 3.0;    // faster than turning round in the road
constexpr double kGridRevsShare = 0.8;  // of the rev range, at full throttle on the grid
constexpr double kGridRevsPerS = 6.0;
constexpr double kAdvanceM = 1.0;  // less does not count as getting anywhere

class CarStep {
 public:
  CarStep(Car& car, int index, const CarContext& context, LastTick last, std::vector<Event>& events)
      : car_(car),
        index_(index),
        context_(context),
        spec_(context.spec),
        cars_(last.cars),
        collisions_(last.collisions),
        report_{events, index, car.body.pose.position} {}

  void run(Command command) {
    const Mileage before{car_.body.odometer_m, car_.progress_m};
    car_.offence = VoidReason::none;
    if ((command.buttons & Command::rewound) != 0 && car_.timing.running) car_.timing.current.rewound = true;
    take_collisions();
    if (car_.phase == Phase::on_grid) leave_grid(command);
    if (context_.in_race) {
      watch_battle(car_, index_, context_, cars_);
      follow_up_incidents(car_, context_, cars_, report_);
    }
    ++car_.phase_ticks;
    switch (car_.phase) {
      case Phase::on_grid: wait_on_grid(command); break;
      case Phase::racing: is_stopping() ? make_stop(car_, context_, report_) : race(command); break;
      case Phase::spinning:
      case Phase::thrown: ride_out_crash(); break;
    }
    if (context_.cruises() && car_.phase_ticks == 0) restore_cruise_speed();
    step_upkeep(car_, command.call, before, context_);
    note_advance();
    update_solidity();
  }

 private:
  bool is_stopping() const { return car_.upkeep.stage != PitStage::none; }

  void leave_grid(Command command) {
    if (context_.tick < context_.start_tick) {
      if (!jumps_start(command, context_)) return;
      penalise_jump_start(car_, context_, report_);
    }
    car_.phase = Phase::racing;
    car_.phase_ticks = 0;
  }

  void take_collisions() {
    const Collision* hardest = nullptr;
    for (const Collision& hit : collisions_) {
      if (hit.car != index_ || car_.phase == Phase::on_grid) continue;
      car_.body.velocity_mps += hit.kick_mps;
      if (hit.with == Collision::With::marker) continue;
      if (hit.with == Collision::With::wall && car_.phase == Phase::racing) glance_off(hit);
      if (hardest == nullptr || hit.closing_mps > hardest->closing_mps) hardest = &hit;
    }
    if (hardest == nullptr || hardest->closing_mps < kNoticedHitMps) return;
    report_(hardest->with == Collision::With::wall ? Event::Kind::hit_wall : Event::Kind::touched, *hardest);
    judge_hit(car_, *hardest, context_, cars_, report_);
    const bool has_wings_to_break = context_.setup.damage && spec_.lift_area_m2() > 0.0 && !context_.cruises();
    if (has_wings_to_break) take_damage(car_, *hardest, report_);
    const Phase outcome = outcome_of(*hardest);
    if (outcome == car_.phase) return;
    crash(car_, outcome, geo::cross(hardest->position - car_.body.pose.position, hardest->normal), spec_, report_);
    if (context_.cruises()) restore_cruise_speed();
  }

  // A human keeps the wheel after a hard hit; only the arcade takes it away.
  Phase outcome_of(const Collision& hit) const {
    if (car_.phase != Phase::racing || car_.done()) return car_.phase;
    if (context_.entrant.driver == Driver::ai) return hit.closing_mps > kHardHitMps ? Phase::spinning : Phase::racing;
    const bool crashes = context_.limits == Limits::arcade && hit.at_fault && hit.closing_mps > kArcadeHitMps;
    return crashes ? Phase::thrown : Phase::racing;
  }

  // The nose is pushed along the wall, so that the car scrapes on instead of sticking.
  void glance_off(const Collision& hit) {
    geo::Vec2& forward = car_.body.pose.forward;
    const double into_wall = -geo::dot(forward, hit.normal);
    if (into_wall <= 0.0 || into_wall > kGlancingShare) return;
    const double turn_rad = hit.closing_mps / (car_.body.speed_mps() + kHardHitMps);
    forward = geo::unit(forward + hit.normal * std::min(into_wall, turn_rad));
    car_.body.yaw_rate_radps = 0.0;
  }

  void wait_on_grid(Command command) {
    car_.body.throttle = static_cast<double>(command.throttle) / kFullPedal;
    car_.body.brake = (command.buttons & Command::reverse) != 0 ? 1.0 : static_cast<double>(command.brake) / kFullPedal;
    const double wanted_rpm = geo::mix(spec_.idle_rpm, spec_.max_rpm, kGridRevsShare * car_.body.throttle);
    car_.body.rpm = geo::mix(car_.body.rpm, wanted_rpm, kGridRevsPerS * kTickS);
  }

  void race(Command command) {
    const bool has_road = context_.track.has_road();
    if (has_road && (command.buttons & Command::recover) != 0) {
      rejoin(car_, VoidReason::recovered, context_, report_);
      return;
    }
    const double progress_before_m = car_.progress_m;
    if (spec_.is_hybrid()) choose_power_mode(car_, context_, cars_);
    has_road ? drive(command, surroundings()) : roam(command);
    follow_road(car_, context_);
    if (spec_.is_hybrid()) renew_recharge(car_, progress_before_m, context_.track);
    if (!has_road) return;
    if (car_.pit_place && car_.timing.running && context_.track.pit_lane()->is_limited(*car_.pit_place)) {
      car_.timing.current.through_pits = true;
    }
    find_other_road(car_, context_);
    watch_direction();
    car_.owed_s = owed_after_tick_s(car_, progress_before_m, context_);
    car_.off_track ? leave_track() : keep_track();
  }

  void roam(Command command) {
    const bool ignores_map = context_.limits == Limits::off || context_.cruises();
    const Command::Meets meets = ignores_map ? Command::Meets::road : command.meets();
    Conditions conditions = surroundings();
    if (meets != Command::Meets::road) conditions.left_surface = conditions.right_surface = track::Surface::grass;
    const Body before = car_.body;
    drive(command, conditions);
    if (meets != Command::Meets::building && meets != Command::Meets::water) return;

    // The gear and the pedals go on, so that the car can back away.
    car_.body.pose = before.pose;
    car_.body.odometer_m = before.odometer_m;
    car_.body.velocity_mps = {};
    car_.body.yaw_rate_radps = 0.0;
    if (meets == Command::Meets::building && before.speed_mps() >= kNoticedHitMps) {
      report_(Event::Kind::hit_wall, Collision{.position = before.pose.position, .closing_mps = before.speed_mps()});
    }
  }

  void drive(Command command, const Conditions& conditions) {
    car_.left_surface = conditions.left_surface;
    car_.right_surface = conditions.right_surface;
    if (car_.pit_place) {
      command = pit_limited(command, car_, context_);
    } else if (context_.entrant.assists != Assists::off && context_.track.has_road() && !context_.cruises()) {
      command = assisted(command, context_.entrant.assists, context_, car_.body, car_.place,
                         car_in_the_way(car_, context_, cars_));
    }
    const int gear_before = car_.body.gear;
    car_.body = context_.cruises() ? cruise_car(car_.body, command, spec_, *context_.entrant.cruise_mps)
                                   : move_car(car_.body, held_back(command, car_, context_), spec_, conditions);
    if (car_.body.gear != gear_before) report_(Event::Kind::shifted, car_.body.gear);
  }

  Conditions surroundings() const {
    Conditions conditions =
        car_.pit_place ? pit_conditions(car_, context_) : conditions_at(context_, car_.place, car_.body);
    if (context_.limits == Limits::off) {
      for (track::Surface* surface : {&conditions.left_surface, &conditions.right_surface}) {
        if (*surface != track::Surface::kerb) *surface = track::Surface::asphalt;
      }
    }
    // After the flag the autopilot may take over, and it does not shift.
    if (!car_.done()) conditions.gearbox = context_.entrant.gearbox;
    return context_.in_race ? in_battle(conditions, car_.battle) : conditions;
  }

  void watch_direction() {
    const geo::Vec2 ahead = car_.pit_place ? context_.track.pit_lane()->road.station(car_.pit_place->station).forward
                                           : context_.track.station(car_.place.station).forward;
    if (geo::dot(car_.body.pose.forward, ahead) > 0.0) {
      car_.wrong_way = false;
    } else if (!car_.off_track && geo::dot(car_.body.velocity_mps, ahead) < -kWrongWayMps) {
      car_.wrong_way = true;
    }
  }

  void leave_track() {
    ++car_.off_track_ticks;
    if (context_.limits == Limits::off || car_.done()) return;
    car_.offence = VoidReason::off_track;
    if (context_.limits == Limits::arcade) {
      crash(car_, Phase::thrown, car_.place.offset_m, spec_, report_);
    } else if (!context_.cruises() && cut_gain_s(car_, context_) > kLongestCutS) {
      rejoin(car_, VoidReason::off_track, context_, report_);
    }
  }

  void keep_track() {
    if (car_.off_track_ticks > 0) {
      ++car_.off_track_ticks;  // this tick, too, began off the track
      const double gain_s = context_.cruises() ? 0.0 : cut_gain_s(car_, context_);
      if (gain_s > kLongestCutS) {
        rejoin(car_, VoidReason::off_track, context_, report_);
        return;
      }
      car_.owed_s += gain_s;
    }
    car_.off_track_ticks = 0;
    note_place_on_track();
  }

  // A car that has strayed on to an earlier stretch of the road still rejoins where it left its own.
  void note_place_on_track() {
    if (car_.progress_m > car_.on_track_progress_m - kStrayedBackM) car_.on_track_progress_m = car_.progress_m;
  }

  void ride_out_crash() {
    if (may_rejoin(car_, context_, cars_)) {
      car_.body.odometer_m += car_.body.speed_mps() * kTickS;  // it moved until it was picked up
      rejoin(car_, VoidReason::crashed, context_, report_);
      return;
    }
    move_crashed(car_, context_.cruises());
    follow_road(car_, context_);
    if (car_.phase == Phase::spinning && !car_.off_track) note_place_on_track();
  }

  void restore_cruise_speed() {
    const geo::Vec2 direction =
        car_.phase == Phase::racing ? car_.body.pose.forward : geo::unit(car_.body.velocity_mps);
    car_.body.velocity_mps = direction * *context_.entrant.cruise_mps;
  }

  void note_advance() {
    ++car_.stalled_ticks;
    const bool nears_road = behind_start_m(context_.track, car_.body.pose.position, car_.place) > 0.0 &&
                            geo::dot(car_.body.velocity_mps, context_.track.station(0).forward) > kWrongWayMps;
    if (car_.phase == Phase::on_grid || nears_road || car_.progress_m > car_.best_progress_m + kAdvanceM) {
      car_.best_progress_m = car_.progress_m;
      car_.stalled_ticks = 0;
    }
  }

  // A car that is being slowed for a cut would be a trap for those behind. None turns solid inside another.
  void update_solidity() {
    car_.shield_ticks = std::max(0, car_.shield_ticks - 1);
    const bool crashed = car_.phase == Phase::spinning || car_.phase == Phase::thrown;
    const bool shielded = context_.in_race
                              ? car_.done() || car_.shield_ticks > 0 || car_.owed_s > 0.0 || is_overcrowded(context_)
                              : context_.in_company;
    car_.solid = !crashed && !is_stopping() && !shielded && (car_.solid || !is_about_to_overlap());
  }

  bool is_about_to_overlap() const {
    for (int other = 0; other < static_cast<int>(cars_.size()); ++other) {
      const Sighting& seen = cars_[other];
      if (other == index_ || !seen.in_play) continue;
      const geo::Vec2 travel = (seen.velocity_mps - car_.body.velocity_mps) * kReactionS;
      const geo::Pose soon{seen.pose.position + travel, seen.pose.forward};
      if (sweep(car_hull(spec_, car_.body.pose), car_hull(*seen.spec, soon), travel) ||
          sweep(car_hull(spec_, car_.body.pose), car_hull(*seen.spec, seen.pose), {})) {
        return true;
      }
    }
    return false;
  }

  Car& car_;
  int index_;
  const CarContext& context_;
  const CarSpec& spec_;
  Sightings cars_;
  std::span<const Collision> collisions_;
  Reporter report_;
};

}  // namespace

void step_car(Car& car, int index, Command command, const CarContext& context, LastTick last,
              std::vector<Event>& events) {
  CarStep(car, index, context, last, events).run(command);
}

}  // namespace ortholap::sim
