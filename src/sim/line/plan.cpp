#include "sim/line/plan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/car/engine.hpp"
#include "sim/line/racing_line.hpp"
#include "sim/line/speed_profile.hpp"

namespace ortholap::sim {
namespace {

constexpr double kLeastBrakingMps = 3.0;  // a smaller loss of speed is a lift, and no braking zone
constexpr double kBrakingGapS = 0.5;      // zones closer than this are one
constexpr double kLiftingMps2 = 5.0;      // slowing any harder takes the brakes
constexpr double kHillReachM = 60.0;      // beside the road the ground has its slope; further off it is level
constexpr double kEaseBackMps = 2.0;      // sideways, towards the line, with little grip to spare

void fill_points(Plan& plan, const Path& path, const SpeedProfile& profile, const std::vector<OffsetRange>& corridor) {
  double time_s = 0.0;
  plan.points.reserve(path.points.size());
  for (int index = 0; index < path.size(); ++index) {
    const PathPoint& point = path.points[index];
    const PathPoint& last = path.closed || index > 0 ? path.points[path.before(index)] : point;
    const OffsetRange span = corridor[index];
    plan.points.push_back({.position = point.position,
                           .forward = geo::unit(last.onward * point.step_m + point.onward * (last.step_m + 1e-9)),
                           .offset_m = point.offset_m,
                           .curvature_per_m = point.curvature_per_m,
                           .distance_m = plan.length_m,
                           .time_s = time_s,
                           .speed_mps = std::sqrt(profile.speed2[index]),
                           .ceiling_mps = std::sqrt(profile.ceiling2[index]),
                           .span = span,
                           .room = {span.right_m - point.offset_m, span.left_m - point.offset_m},
                           .drs = point.drs});
    plan.length_m += point.step_m;
    time_s += point.step_m / std::sqrt(0.5 * (profile.speed2[index] + profile.speed2[path.after(index)]));
  }
  plan.lap_time_s = time_s;
}

void funnel_room(Plan& plan, const Path& path) {
  for (int step = (path.closed ? 2 : 1) * path.size() - 1; step > 0; --step) {
    const int index = (step - 1) % path.size();
    PlanPoint& point = plan.points[index];
    const OffsetRange next = plan.points[path.after(index)].room;
    const double ease_m = kEaseBackMps * path.points[index].step_m / point.speed_mps;
    point.room = {std::max(point.room.right_m, next.right_m - ease_m),
                  std::min(point.room.left_m, next.left_m + ease_m)};
  }
}

// A zone is a run of points at which the ceiling forces the speed down.
void mark_braking(Plan& plan, const track::Track& track, const Path& path, int first) {
  const auto slows = [&](int index) {
    const PlanPoint& next = plan.points[path.after(index)];
    return path.points[index].step_m > 0.0 && next.speed_mps >= next.ceiling_mps &&
           next.speed_mps < plan.points[index].speed_mps;
  };
  double since_zone_s = kBrakingGapS;
  for (int step = 0; step < path.size();) {
    const int start = (first + step) % path.size();
    int end = start;
    for (; step < path.size() && slows(end); ++step) {
      end = path.after(end);
    }
    if (plan.points[start].speed_mps - plan.points[end].speed_mps > kLeastBrakingMps) {
      for (int index = start; index != end; index = path.after(index)) {
        plan.points[index].braking = true;
        plan.points[index].drs = false;
      }
      if (since_zone_s >= kBrakingGapS) {
        plan.braking_points_s_m.push_back(track.stations()[start].s_m);
      }
      since_zone_s = 0.0;
    }
    since_zone_s += path.points[end].step_m / plan.points[end].speed_mps;
    ++step;
  }
  std::sort(plan.braking_points_s_m.begin(), plan.braking_points_s_m.end());
}

// On a circuit the last gate is at 0; a stage is timed from its first gate.
void time_sectors(Plan& plan, const track::Track& track) {
  std::vector<double> times_s;
  if (track.closed()) {
    times_s.push_back(0.0);
  }
  for (const track::Gate& gate : track.gates()) {
    if (track.closed() && &gate == &track.gates().back()) {
      times_s.push_back(plan.lap_time_s);
    } else if (gate.s_m) {
      times_s.push_back(plan_time_at_s(track, plan, *gate.s_m));
    }
  }
  for (std::size_t gate = 1; gate < times_s.size(); ++gate) {
    plan.sectors_s.push_back(times_s[gate] - times_s[gate - 1]);
  }
  if (!plan.sectors_s.empty()) {
    plan.lap_time_s = times_s.back() - times_s.front();
  }
}

Plan plan_on(const track::Track& track, Path path, const std::vector<OffsetRange>& corridor, const CarSpec& car,
             double air_kgpm3) {
  Plan plan{.car_hash = car_hash(car), .wing_level = car.wing_level};
  plan.deployment = plan_deployment(path, car, air_kgpm3);
  const SpeedProfile profile = make_speed_profile(path, car, air_kgpm3);
  fill_points(plan, path, profile, corridor);
  for (PlanPoint& point : plan.points) point.gear = gear_for(car, point.speed_mps);
  funnel_room(plan, path);
  mark_braking(plan, track, path, profile.first);
  plan.slowed = SlowedSpeeds(path, car, air_kgpm3);
  time_sectors(plan, track);
  return plan;
}

}  // namespace

Plan make_plan(const track::Track& track, const CarSpec& car) {
  const double air_kgpm3 = air_density_kgpm3(track.def().altitude_m);
  if (!track.has_road()) return {.car_hash = car_hash(car), .wing_level = car.wing_level};
  const std::vector<OffsetRange> corridor = make_corridor(track, car);
  const Path path = racing_line(track, corridor, car, air_kgpm3);
  return plan_on(track, path, corridor, with_best_wing(path, car, air_kgpm3), air_kgpm3);
}

Plan plan_along(const DriveContext& ideal, std::span<const double> offsets_m) {
  Path path = path_along(ideal.track, ideal.spec, offsets_m);
  std::vector<OffsetRange> corridor;
  corridor.reserve(ideal.plan.points.size());
  for (int index = 0; index < path.size(); ++index) {
    corridor.push_back(ideal.plan.points[index].span);
  }
  return plan_on(ideal.track, std::move(path), corridor, ideal.spec, ideal.air_kgpm3);
}

Plan slowed_plan(const DriveContext& context) {
  Plan plan = context.plan;
  const int count = static_cast<int>(plan.points.size());
  plan.lap_time_s = 0.0;
  for (int index = 0; index < count; ++index) {
    PlanPoint& point = plan.points[index];
    point.time_s = plan.lap_time_s;
    point.speed_mps = context.planned_mps(index);
    point.ceiling_mps = context.ceiling_mps(index);
    point.gear = gear_for(context.spec, point.speed_mps);
    const double next_mps = context.planned_mps(context.track.wrap_index(index + 1));
    const double step_m = (index + 1 < count ? plan.points[index + 1].distance_m : plan.length_m) - point.distance_m;
    point.braking =
        point.braking || next_mps * next_mps < point.speed_mps * point.speed_mps - 2.0 * kLiftingMps2 * step_m;
    plan.lap_time_s += 2.0 * step_m / (point.speed_mps + next_mps);
  }
  plan.sectors_s.clear();
  time_sectors(plan, context.track);
  return plan;
}

double plan_time_at_s(const track::Track& track, const Plan& plan, double s_m) {
  const int last = static_cast<int>(plan.points.size()) - 1;
  const double stations = std::max(s_m / track.spacing_m(), 0.0);
  const int index = std::min(static_cast<int>(stations), last);
  const double from_s = plan.points[index].time_s;
  const double end_s = track.closed() ? plan.lap_time_s : from_s;
  return geo::mix(from_s, index < last ? plan.points[index + 1].time_s : end_s, stations - index);
}

Conditions conditions_at(const DriveContext& context, const track::Place& place, const Body& body) {
  const track::Track& track = context.track;
  if (!track.has_road()) {
    return {.air_density_kgpm3 = context.air_kgpm3, .handling = context.handling};
  }
  const track::Station& station = track.stations()[place.station];
  const double facing = dot(body.pose.forward, station.forward);
  const double wheel_m = wheel_offset_m(context.spec) * facing;
  const bool on_road = std::abs(place.offset_m) < station.side(place.offset_m).edge_m + track::kKerbWidthM;
  Relief relief = relief_at(station, facing);
  if (!on_road) relief.banking_rad = 0.0;
  if (std::abs(place.offset_m) > kHillReachM) relief = {};
  const std::vector<EnergyAdvice>& advice = context.plan.deployment.advice;
  return {.left_surface = track.surface_at({place.station, place.s_m, place.offset_m + wheel_m}),
          .right_surface = track.surface_at({place.station, place.s_m, place.offset_m - wheel_m}),
          .relief = relief,
          .air_density_kgpm3 = context.air_kgpm3,
          .drs_allowed = on_road && facing > 0.0 && station.drs,
          .energy = advice.empty() ? EnergyAdvice{} : advice[place.station],
          .road_grip = road_grip(track),
          .handling = context.handling};
}

}  // namespace ortholap::sim
