// On its way through the pits a car keeps to its route as if on rails, at speeds that its engine, brakes and tyres
// allow. So no stop can go wrong, whatever the lane's shape and however the car came in.

#include "sim/upkeep/pit_stop.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "sim/car/engine.hpp"
#include "sim/race/pits.hpp"
#include "sim/race/power_rules.hpp"
#include "sim/race/random.hpp"
#include "sim/race/road.hpp"
#include "sim/upkeep/pit_route.hpp"
#include "sim/upkeep/strategy.hpp"

namespace ortholap::sim {
namespace {

constexpr double kQuickestServiceS = 2.5;
constexpr double kServiceSpreadS = 1.0;
constexpr double kMendingS = 4.0;  // for a new nose

constexpr double kLastCallM = 30.0;    // before the route leaves the racing line
constexpr double kFacingCosine = 0.7;  // a car that points any further off is not on its way in
constexpr double kBoxSwerveM = 18.0;   // in which a car moves between the fast lane and its box
constexpr double kBoxStraightM = 4.0;
constexpr double kBoxBrakingShare = 0.8;  // of what the tyres can do at a standstill
constexpr double kArrivedM = 0.01;
constexpr double kPursuitM = 3.0;  // the car aims this far ahead, and as far again as it goes in kPursuitS
constexpr double kPursuitS = 0.15;
constexpr double kMergedM = 0.5;  // from the route, where the lane's sharpest steering gives way to the tyres' own

const track::Place& box_of(const CarContext& context) {
  return context.track.pit_lane()->boxes[context.entrant.grid_slot];
}

double box_along_m(const CarContext& context) {
  const track::Place& box = box_of(context);
  const PitRoute& route = *context.pit_route;
  return route.point(route.point_of_lane(box.station)).along_m + box.s_m -
         context.track.pit_lane()->road.station(box.station).s_m;
}

double box_braking_mps2(const CarContext& context) {
  const Tyres& tyres = context.spec.tyres;
  return kBoxBrakingShare * context.handling.grip * tyres.friction * tyres.braking_share * geo::kGravityMps2;
}

// The lap that ends nearest to the car.
int nearest_lap_end(const Car& car, double progress_m, const track::Track& track) {
  const double laps = (progress_m - car.timing.lap_start_m) / track.length_m();
  const int out_lap = car.timing.running ? 0 : -1;  // the way to the line of a flying start is no lap
  return static_cast<int>(car.timing.laps.size()) + out_lap + static_cast<int>(std::floor(laps + 0.5));
}

int service_ticks(const Car& car, const CarContext& context) {
  Random luck(Random(context.setup.seed + static_cast<std::uint64_t>(context.tick)).next());
  const double fumble = luck.between(0.0, 1.0);
  const double seconds = kQuickestServiceS + kServiceSpreadS * fumble * fumble + (car.damage > 0.0 ? kMendingS : 0.0);
  return static_cast<int>(seconds * kTicksPerSecond);
}

class StopDriver {
 public:
  StopDriver(Car& car, const CarContext& context)
      : car_(car), body_(car.body), context_(context), route_(*context.pit_route), box_m_(box_along_m(context)) {
    const int passed = car.upkeep.route_point = route_.passed_point(body_.pose.position, car.upkeep.route_point);
    const PitRoute::Point& point = route_.point(passed);
    along_m_ = point.along_m + geo::dot(body_.pose.position - point.position, point.forward);
  }

  bool has_arrived() const { return along_m_ > box_m_ - kArrivedM; }
  bool has_left() const { return car_.upkeep.route_point + 1 == route_.size(); }

  void drive() {
    const double curvature_per_m = pursuit_per_m();
    const double speed_mps = work_pedals(curvature_per_m);
    body_.yaw_rate_radps = curvature_per_m * speed_mps;
    body_.steer_rad = geo::exact::atan2(curvature_per_m * context_.spec.wheelbase_m, 1.0);
    body_.pose.forward = geo::unit(geo::rotated(body_.pose.forward, geo::exact::turn(body_.yaw_rate_radps * kTickS)));
    body_.velocity_mps = body_.pose.forward * speed_mps;
    body_.pose.position += body_.velocity_mps * kTickS;
    body_.odometer_m += speed_mps * kTickS;
    body_.gear = gear_for(context_.spec, speed_mps);
    body_.rpm = engine_rpm(context_.spec, body_.gear, speed_mps, body_.throttle);
    body_.drs_open = false;
  }

 private:
  // The arc through a point of the route a little way ahead.
  double pursuit_per_m() const {
    const double aim_m = along_m_ + kPursuitM + kPursuitS * body_.speed_mps();
    const geo::Pose aim = route_.pose_at(aim_m, car_.upkeep.route_point);
    const double in_box = geo::ramp(std::abs(aim_m - box_m_), kBoxStraightM + kBoxSwerveM, kBoxStraightM);
    const double aside_m = box_of(context_).offset_m * in_box * in_box * (3.0 - 2.0 * in_box);
    const geo::Vec2 to_aim = aim.position + geo::left_of(aim.forward) * aside_m - body_.pose.position;
    // A car that comes from the far side of the road crosses it gently.
    const double gentle_m2 = std::max(std::abs(geo::cross(aim.forward, to_aim)) - kMergedM, 0.0) * body_.speed_mps();
    const bool in_lane = route_.lane_station(car_.upkeep.route_point).has_value();
    return 2.0 * geo::cross(body_.pose.forward, to_aim) / (geo::dot(to_aim, to_aim) + (in_lane ? 0.0 : gentle_m2));
  }

  double route_mps() const {
    const int passed = car_.upkeep.route_point;
    const int next = std::min(passed + 1, route_.size() - 1);
    const double share = next == passed ? 0.0
                                        : geo::ramp(along_m_ + body_.speed_mps() * kTickS, route_.point(passed).along_m,
                                                    route_.point(next).along_m);
    return geo::mix(route_.most_mps(passed, context_.handling.grip), route_.most_mps(next, context_.handling.grip),
                    share);
  }

  // What must be kept however fast the car came in: the limit at its line, and the stop in the box.
  double binding_mps(double speed_mps) const {
    const double to_line_m = route_.limit_from_m() - along_m_;
    const double limit_mps = route_.limit_mps();
    double most_mps = std::numeric_limits<double>::infinity();
    if (car_.upkeep.stage != PitStage::arriving) return most_mps;
    if (to_line_m <= speed_mps * kTickS) {
      most_mps = limit_mps;
    } else if (speed_mps > route_mps()) {
      most_mps = speed_mps - std::max(speed_mps * speed_mps - limit_mps * limit_mps, 0.0) / (2.0 * to_line_m) * kTickS;
    }
    const double to_box_m = std::max(box_m_ - along_m_, kArrivedM);
    const double easy_mps = std::sqrt(2.0 * box_braking_mps2(context_) * to_box_m);
    return std::min(most_mps, std::max(easy_mps, speed_mps - speed_mps * speed_mps / (2.0 * to_box_m) * kTickS));
  }

  // Gives the speed after this tick.
  double work_pedals(double curvature_per_m) {
    const double speed_mps = body_.speed_mps();
    const Conditions conditions{.air_density_kgpm3 = context_.air_kgpm3, .handling = context_.handling};
    const Forces forces(context_.spec, context_.air_kgpm3, conditions.aero_shares());
    const Grip grip = forces.grip(speed_mps * speed_mps, {.grip = conditions.grip()});
    const double across =
        std::min(std::abs(curvature_per_m) * speed_mps * speed_mps / grip.cornering_mps2, kMostAcross);
    const double drag_mps2 = forces.drag_mps2(speed_mps * speed_mps, 0.0, grip, across);
    const double push_mps2 = std::min(full_push_mps2(body_, context_.spec, conditions, speed_mps),
                                      grip.traction_mps2 * forces.share_left(across));

    const double slowest_mps = speed_mps - (grip.braking_mps2 + drag_mps2) * kTickS;
    const double fastest_mps = std::max(speed_mps + (push_mps2 - drag_mps2) * kTickS, std::min(speed_mps, kWalkMps));
    const double next_mps = std::min({std::max(route_mps(), slowest_mps), fastest_mps, binding_mps(speed_mps)});

    const double tyres_mps2 = (next_mps - speed_mps) / kTickS + drag_mps2;
    const double pedal = tyres_mps2 / (tyres_mps2 > 0.0 ? push_mps2 : grip.braking_mps2);
    const double eased = geo::mix(body_.throttle - body_.brake, std::clamp(pedal, -1.0, 1.0), kPedalEasing);
    body_.throttle = std::max(eased, 0.0);
    body_.brake = std::max(-eased, 0.0);
    body_.grip_used = across;
    return next_mps;
  }

  static constexpr double kMostAcross = 0.9;   // leaves some traction in the swerve out of the box
  static constexpr double kWalkMps = 2.0;      // no drag slows a car below this
  static constexpr double kPedalEasing = 0.2;  // for each tick: the route's speeds come in steps, and a foot does not

  Car& car_;
  Body& body_;
  const CarContext& context_;
  const PitRoute& route_;
  double box_m_;
  double along_m_ = 0.0;
};

void halt_in_box(Car& car, const CarContext& context, const Reporter& report) {
  const Body before = car.body;
  car.body = make_body(context.spec, before.pose, 0.0);
  car.body.odometer_m = before.odometer_m;
  car.body.battery = before.battery;
  car.upkeep.stage = PitStage::standing;
  car.upkeep.service_ticks = service_ticks(car, context);
  car.upkeep.stopped_tick = context.tick;
  report(Event::Kind::pit_stopped);
}

void release_from_box(Car& car, const CarContext& context, const Reporter& report) {
  Upkeep& upkeep = car.upkeep;
  const Compound fitted = upkeep.call.value_or(upkeep.compound());
  upkeep.stints.push_back({fitted, std::max(next_stop_lap(car, context), 0), context.tick});
  upkeep.worn = 0.0;
  upkeep.call.reset();
  upkeep.stage = PitStage::leaving;
  car.damage = 0.0;
  report(Event::Kind::pit_released, static_cast<int>(fitted),
         (context.tick - upkeep.stopped_tick) * 1000 / kTicksPerSecond);
}

// The route says which road the car is on, so it can never be taken for one that has left the track.
void follow_route(Car& car, const CarContext& context) {
  const track::PitLane& pit = *context.track.pit_lane();
  const std::optional<int> station = context.pit_route->lane_station(car.upkeep.route_point);
  car.pit_place = station ? std::optional(track::Place{.station = *station}) : std::nullopt;
  const double progress_before_m = car.progress_m;
  follow_road(car, context);
  if (context.spec.is_hybrid()) renew_recharge(car, progress_before_m, context.track);
  if (car.timing.running) car.timing.current.through_pits |= car.pit_place && pit.is_limited(*car.pit_place);
  car.left_surface = car.right_surface = track::Surface::asphalt;
  car.off_track = car.wrong_way = false;
  car.off_track_ticks = 0;
  car.on_track_progress_m = car.progress_m;
}

// The point of the route from which the car can be taken over, if it is on its way in.
std::optional<int> entry_point(const Car& car, const CarContext& context) {
  const PitRoute& route = *context.pit_route;
  int index = 0;
  if (car.pit_place) {
    const bool means_it = car.upkeep.call || is_behind_pit_wall(car, context.track);
    if (!means_it || car.pit_place->s_m > box_of(context).s_m - kBoxSwerveM) return std::nullopt;
    index = route.point_of_lane(std::max(car.pit_place->station - 1, 0));
  } else {
    const double past_m = context.track.ahead_m(route.turn_in_s_m(), car.place.s_m);
    if (!car.upkeep.call || car.off_track || past_m < 0.0 || past_m > route.approach_m() / 2.0) return std::nullopt;
  }
  index = route.passed_point(car.body.pose.position, index);
  const geo::Vec2 ahead = route.point(index).forward;
  const bool heads_in = geo::dot(car.body.pose.forward, ahead) > kFacingCosine && car.body.gear != kReverseGear;
  return heads_in ? std::optional(index) : std::nullopt;
}

}  // namespace

int next_stop_lap(const Car& car, const CarContext& context) {
  const track::Track& track = context.track;
  if (car.upkeep.is_coming_in()) {
    return nearest_lap_end(car, car.progress_m, track);
  }
  if (context.pit_route == nullptr) return static_cast<int>(car.timing.laps.size()) + 1;
  const track::PitLane& pit = *track.pit_lane();
  const double box_s_m = track.station(pit.lap_stations[box_of(context).station]).s_m;
  const bool on_its_way =
      car.pit_place && car.upkeep.stage == PitStage::none && car.pit_place->s_m < box_of(context).s_m;
  const double to_mouth_m = on_its_way ? 0.0 : track.wrap_s(pit.on_lap.from_m - car.place.s_m);
  const double to_box_m =
      on_its_way ? track.ahead_m(car.place.s_m, box_s_m) : to_mouth_m + track.wrap_s(box_s_m - pit.on_lap.from_m);
  return nearest_lap_end(car, car.progress_m + to_box_m, track);
}

bool may_stop(const Car& car, const CarContext& context) {
  if (context.pit_route == nullptr || car.done() || context.cruises()) return false;
  return context.setup.laps == 0 || next_stop_lap(car, context) < context.setup.laps;
}

double stop_loss_s(const CarContext& context) {
  const Tyres& tyres = context.spec.tyres;
  const double pulling_mps2 = tyres.friction * tyres.traction_share * geo::kGravityMps2;
  const double halting_s =
      0.5 * context.pit_route->limit_mps() * (1.0 / box_braking_mps2(context) + 1.0 / pulling_mps2);
  return context.pit_route->drive_through_loss_s() + halting_s + kQuickestServiceS + kServiceSpreadS / 3.0;
}

void watch_pit_entry(Car& car, double progress_before_m, const CarContext& context) {
  const double past_m = context.track.ahead_m(context.pit_route->turn_in_s_m() - kLastCallM, car.place.s_m);
  car.upkeep.call_due = past_m >= 0.0 && past_m < car.progress_m - progress_before_m;
  const std::optional<int> entry = entry_point(car, context);
  if (!entry || !may_stop(car, context)) return;
  if (!car.upkeep.call) car.upkeep.call = plan_stops(car, context).tyres_now;
  car.upkeep.stage = PitStage::arriving;
  car.upkeep.route_point = *entry;
  car.upkeep.call_due = false;
}

void make_stop(Car& car, const CarContext& context, const Reporter& report) {
  Upkeep& upkeep = car.upkeep;
  if (upkeep.stage == PitStage::standing) {
    if (--upkeep.service_ticks == 0) release_from_box(car, context, report);
    return;
  }
  StopDriver driver(car, context);
  if (upkeep.stage == PitStage::arriving && driver.has_arrived()) {
    halt_in_box(car, context, report);
    return;
  }
  driver.drive();
  follow_route(car, context);
  if (driver.has_left()) upkeep.stage = PitStage::none;
}

}  // namespace ortholap::sim
