#include "sim/race/battle.hpp"

#include <algorithm>
#include <cmath>

namespace ortholap::sim {
namespace {

constexpr int kLookEveryTicks = 4;        // a gap changes by centimetres in that time
constexpr double kTowDragSaving = 0.22;   // nose to tail; about 15 km/h of top speed at the usual gap
constexpr double kWakeWidths = 2.0;       // from the middle of the wake to clean air, in widths of the car ahead
constexpr double kLeastTowMps = 15.0;     // any slower, and there is no drag to save
constexpr double kBlueFlagS = 1.2;        // as the marshals' lights
constexpr double kLeastBlueFlagM = 25.0;  // so that it does not flicker in a hairpin

double tow_from(const Sighting& other, double gap_s, const Car& car) {
  if (!other.solid || car.body.speed_mps() < kLeastTowMps) return 0.0;
  const double aside_m = std::abs(other.place.offset_m - car.place.offset_m);
  return geo::ramp(gap_s, kInRangeS, 0.0) *
         geo::ramp(aside_m, kWakeWidths * other.spec->width_m, other.spec->width_m / 2.0);
}

bool is_about_to_lap(const Sighting& other, double behind_m, const Car& car, const track::Track& track) {
  return track.closed() && other.progress_m > car.progress_m + track.length_m() / 2.0 &&
         behind_m < std::max(kBlueFlagS * geo::length(other.velocity_mps), kLeastBlueFlagM);
}

}  // namespace

void watch_battle(Car& car, int index, const CarContext& context, Sightings cars) {
  if ((context.tick + index) % kLookEveryTicks != 0) return;
  const track::Track& track = context.track;
  const double reach_m = kInRangeS * car.body.speed_mps();
  const bool takes_part = !car.pit_place && !car.done();
  bool in_range = false;
  Battle& battle = car.battle;
  battle.tow = 0.0;
  battle.blue_flag = false;
  for (const Sighting& other : cars) {
    if (!takes_part || !other.in_play || other.in_pit_lane || &other == &cars[index]) continue;
    const double ahead_m = track.ahead_m(car.place.s_m, other.place.s_m);
    if (ahead_m <= 0.0) {
      battle.blue_flag = battle.blue_flag || is_about_to_lap(other, -ahead_m, car, track);
    } else if (ahead_m < reach_m) {
      in_range = true;
      if (ahead_m > other.spec->length_m) {
        battle.tow = std::max(battle.tow, tow_from(other, kInRangeS * ahead_m / reach_m, car));
      }
    }
  }
  // The gap is taken as the zone begins, and holds to its end.
  if (!track.station(car.place.station).drs) battle.drs_earned = in_range;
}

Conditions in_battle(Conditions conditions, const Battle& battle) {
  conditions.aero.drag *= 1.0 - kTowDragSaving * battle.tow;
  conditions.drs_allowed = conditions.drs_allowed && battle.drs_earned;
  return conditions;
}

}  // namespace ortholap::sim
