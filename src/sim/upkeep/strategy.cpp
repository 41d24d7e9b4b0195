// The plan is a shortest path. Its nodes are the chances to stop, one a lap, and its edges are stints: each costs the
// laps' times on that compound, as it wears and the road changes, and the stop that ends it.

#include "sim/upkeep/strategy.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

#include "sim/race/random.hpp"
#include "sim/upkeep/pit_stop.hpp"
#include "sim/upkeep/tyres.hpp"
#include "sim/upkeep/weather.hpp"

namespace ortholap::sim {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr int kFurthestLaps = 80;  // a longer race is planned this far ahead
constexpr int kEndlessLaps = 12;
constexpr int kLooksInARace = 48;    // at the road and the tyres; at least one a lap
constexpr double kUsualPace = 1.15;  // of the ideal lap, until the driver has done one
constexpr double kSlowestPace = 1.6;
constexpr double kWindowS = 1.5;

// Crews differ, so that the field does not stop as one.
constexpr double kTasteShare = 0.003;       // of a lap's time, for or against a compound
constexpr double kForecastErrorLaps = 0.6;  // early or late
constexpr double kLifeErrorShare = 0.08;

constexpr double kReactingS = 3.0;  // what a crew will give up on paper, to win or keep a place
constexpr double kHeldUpS = 1.0;
constexpr double kThreatS = 2.5;

struct Crew {
  std::array<double, kCompounds.size()> tastes{};
  double forecast_error_laps = 0.0;
  double life_error = 0.0;
  double boldness = 0.5;
};

// A human's crew has no bias.
Crew crew_of(const CarContext& context) {
  Crew crew;
  if (context.entrant.driver == Driver::human) return crew;
  Random random(Random(context.setup.seed).next() ^ Random(context.entrant.grid_slot).next());
  for (double& taste : crew.tastes) taste = random.between(-kTasteShare, kTasteShare);
  crew.forecast_error_laps = random.between(-kForecastErrorLaps, kForecastErrorLaps);
  crew.life_error = random.between(0.0, kLifeErrorShare);
  crew.boldness = random.between(0.0, 1.0);
  return crew;
}

bool is_offered(Compound tyres, const Setup& setup) { return is_slick(tyres) || setup.weather != Weather::dry; }

Compound next_offered(Compound tyres, const Setup& setup) {
  const Compound next = kCompounds[(static_cast<std::size_t>(tyres) + 1) % kCompounds.size()];
  return is_offered(next, setup) ? next : Compound::soft;
}

class Planner {
 public:
  // Its first chance to stop comes after `laps_done`, which is `ahead_laps` from the car.
  Planner(const Car& car, const CarContext& context, int laps_done, double ahead_laps)
      : context_(context),
        crew_(crew_of(context)),
        laps_done_(laps_done),
        laps_(laps_left(context, laps_done)),
        looks_(std::max(kLooksInARace / std::max(laps_, 1), 1)),
        loss_s_(context.pit_route != nullptr ? stop_loss_s(context) : kNever) {
    // One lap of average work stands in for what is not yet known.
    const double lap_m = context.track.length_m();
    const double work = (car.upkeep.tyre_work_m + lap_m) / (car.body.odometer_m + lap_m);
    lap_work_m_ = context.setup.wear * lap_m * work * (1.0 + crew_.life_error);
    worn_at_first_ =
        car.upkeep.worn + ahead_laps * lap_work_m_ * wear_per_m(car.upkeep.compound(), context.sky.wetness);

    const double lap_s = usual_lap_s(car, context);
    for (int look = 0; look < laps_ * looks_; ++look) {
      const double laps_on = std::max(ahead_laps + (look + 0.5) / looks_ + crew_.forecast_error_laps, 0.0);
      wetness_.push_back(sky_at(context.setup, static_cast<double>(context.tick) * kTickS + laps_on * lap_s).wetness);
    }
    plan_new_sets();
  }

  Compound first_tyres() const { return laps_ > 0 ? on_new_set_[0].tyres : quickest_compound(context_.sky.wetness); }

  StopPlan plan_from(const Car& car) const {
    StopPlan plan{.tyres_now = first_tyres()};
    if (laps_ == 0) return plan;
    std::vector<double> costs_s{after_stop_s(0)};  // of each chance for the first stop; the last is no stop at all
    Set set{car.upkeep.compound(), worn_at_first_, context_.handling.downforce};
    for (int lap = 0; lap < laps_; ++lap) {
      drive_lap(set, lap);
      costs_s.push_back(set.time_s + after_stop_s(lap + 1));
    }
    const auto first = static_cast<int>(std::min_element(costs_s.begin(), costs_s.end()) - costs_s.begin());
    plan.cost_now_s = costs_s.front() - costs_s[first];
    if (first == laps_) return plan;

    for (int at = first; at < laps_; at = on_new_set_[at].until) {
      plan.stops.push_back({laps_done_ + at, on_new_set_[at].tyres});
    }
    const auto is_open = [&](int at) { return at >= 0 && at < laps_ && costs_s[at] < costs_s[first] + kWindowS; };
    plan.window_from_lap = plan.window_to_lap = laps_done_ + first;
    while (is_open(plan.window_from_lap - laps_done_ - 1)) --plan.window_from_lap;
    while (is_open(plan.window_to_lap - laps_done_ + 1)) ++plan.window_to_lap;
    return plan;
  }

 private:
  struct Set {
    Compound tyres;
    double worn = 0.0;
    double downforce = 1.0;
    double time_s = 0.0;
  };
  struct Onward {
    double time_s = kNever;  // to the flag
    Compound tyres = Compound::soft;
    int until = 0;
  };

  static int laps_left(const CarContext& context, int laps_done) {
    if (!context.track.closed()) return 1;
    return context.setup.laps == 0 ? kEndlessLaps : std::clamp(context.setup.laps - laps_done, 0, kFurthestLaps);
  }

  double after_stop_s(int at) const { return at == laps_ ? 0.0 : loss_s_ + on_new_set_[at].time_s; }

  void drive_lap(Set& set, int lap) const {
    const double share = (1.0 + crew_.tastes[static_cast<std::size_t>(set.tyres)]) / looks_;
    for (int look = lap * looks_; look < (lap + 1) * looks_; ++look) {
      const double wear = lap_work_m_ * wear_per_m(set.tyres, wetness_[look]) / looks_;
      const double grip = tyre_grip(set.tyres, set.worn + wear / 2.0, wetness_[look]);
      set.time_s += share * context_.plan.slowed.time_s({.grip = grip, .downforce = set.downforce});
      set.worn += wear;
    }
  }

  void plan_new_sets() {
    on_new_set_.resize(laps_);
    for (int from = laps_ - 1; from >= 0; --from) {
      for (const Compound tyres : kCompounds) {
        if (!is_offered(tyres, context_.setup)) continue;
        Set set{tyres};
        for (int lap = from; lap < laps_ && set.time_s < on_new_set_[from].time_s; ++lap) {
          drive_lap(set, lap);
          const double time_s = set.time_s + after_stop_s(lap + 1);
          if (time_s < on_new_set_[from].time_s) on_new_set_[from] = {time_s, tyres, lap + 1};
        }
      }
    }
  }

  const CarContext& context_;
  Crew crew_;
  int laps_done_;
  int laps_;
  int looks_;  // in each lap
  double loss_s_;
  double lap_work_m_ = 0.0;
  double worn_at_first_ = 0.0;
  std::vector<double> wetness_;     // at each look
  std::vector<Onward> on_new_set_;  // from each chance
};

double seconds_ahead(const World& world, const Car& car, const Car& other, double lap_s) {
  return (other.progress_m - car.progress_m) / world.track().length_m() * lap_s;
}

// A car that has stopped is about to take its place on newer tyres, or it is held up by one that has yet to stop. In a
// queue every car is, so only the bolder crews go for that.
bool is_worth_a_place(const World& world, int index, double cost_s) {
  if (cost_s > kReactingS) return false;
  const Car& car = world.cars[index];
  const CarContext context = world.context(index);
  const double lap_s = usual_lap_s(car, context);
  const double loss_s = stop_loss_s(context);
  const double boldness = crew_of(context).boldness;
  const bool attacks = cost_s < kReactingS * boldness * boldness;
  return std::any_of(world.cars.begin(), world.cars.end(), [&](const Car& other) {
    if (&other == &car || other.done() || other.upkeep.stage != PitStage::none) return false;
    const double ahead_s = seconds_ahead(world, car, other, lap_s);
    if (other.upkeep.stops() > car.upkeep.stops()) return std::abs(ahead_s + loss_s) < kThreatS;
    return attacks && other.upkeep.stops() == car.upkeep.stops() && !other.upkeep.call && ahead_s > 0.0 &&
           ahead_s < kHeldUpS;
  });
}

}  // namespace

double usual_lap_s(const Car& car, const CarContext& context) {
  const double ideal_s = context.plan.lap_time_s;
  if (car.timing.laps.empty()) return kUsualPace * ideal_s;
  const Lap& last = car.timing.laps.back();
  const double mean_s = static_cast<double>(last.start_ms + last.time_ms - car.timing.laps.front().start_ms) / 1000.0 /
                        static_cast<double>(car.timing.laps.size());
  return std::clamp(mean_s, ideal_s, kSlowestPace * ideal_s);
}

StopPlan plan_stops(const Car& car, const CarContext& context) {
  if (context.pit_route == nullptr) return {.tyres_now = car.upkeep.compound()};
  const int lap = next_stop_lap(car, context);
  const double lap_share = (car.progress_m - car.timing.lap_start_m) / context.track.length_m();
  const double ahead_laps =
      lap - static_cast<double>(car.timing.laps.size()) + (car.timing.running ? 0 : 1) - lap_share;
  return Planner(car, context, lap, std::max(ahead_laps, 0.0)).plan_from(car);
}

Compound starting_tyres(const Car& car, const CarContext& context) {
  const bool nothing_changes = context.setup.wear == 0.0 && context.setup.weather != Weather::changing;
  if (nothing_changes || !context.track.has_road()) return quickest_compound(context.sky.wetness);
  return Planner(car, context, 0, 0.0).first_tyres();
}

Command::Call crew_call(const World& world, int index) {
  const Car& car = world.cars[index];
  if (!car.upkeep.call_due) return Command::Call::none;
  const CarContext context = world.context(index);
  const int lap = next_stop_lap(car, context);
  if (lap < 1 || !may_stop(car, context)) return Command::Call::stay_out;
  const StopPlan plan = plan_stops(car, context);
  const bool stops =
      !plan.stops.empty() && (plan.stops.front().lap == lap || is_worth_a_place(world, index, plan.cost_now_s));
  return stops ? Command::call_for(plan.tyres_now) : Command::Call::stay_out;
}

Command::Call next_call(const World& world, int index) {
  const Car& car = world.cars[index];
  const CarContext context = world.context(index);
  if (car.phase == Phase::on_grid) return Command::call_for(next_offered(car.upkeep.compound(), world.setup));
  if (!may_stop(car, context)) return car.upkeep.call ? Command::Call::stay_out : Command::Call::none;
  const Compound advised = plan_stops(car, context).tyres_now;
  if (!car.upkeep.call) return Command::call_for(advised);
  const Compound next = next_offered(*car.upkeep.call, world.setup);
  return next == advised && !car.upkeep.is_coming_in() ? Command::Call::stay_out : Command::call_for(next);
}

int rejoin_position(const World& world, int index) {
  // What each car has yet to lose by a stop that it is making. It loses that evenly along the lane's limited part.
  const auto owed_s = [&](int which) {
    const Car& car = world.cars[which];
    if (car.upkeep.stage == PitStage::none) return which == index ? stop_loss_s(world.context(which)) : 0.0;
    const track::PitLane& pit = *world.track().pit_lane();
    const double on_road = car.upkeep.stage == PitStage::leaving ? 1.0 : 0.0;
    const double done = car.pit_place ? geo::ramp(car.pit_place->s_m, pit.limited.from_m, pit.limited.to_m) : on_road;
    return (1.0 - done) * stop_loss_s(world.context(which));
  };
  const std::vector<Standing> table = standings(world);
  const auto own = std::find_if(table.begin(), table.end(), [&](const Standing& row) { return row.car == index; });
  const double own_s = own->gap_s + owed_s(index);
  return 1 + static_cast<int>(std::count_if(table.begin(), table.end(), [&](const Standing& row) {
           return row.car != index && !row.retired && (row.finished || row.gap_s + owed_s(row.car) < own_s);
         }));
}

}  // namespace ortholap::sim
