#include "sim/race/road.hpp"

#include <algorithm>
#include <cmath>

namespace ortholap::sim {
namespace {

constexpr int kSearchEveryTicks = 6;    // searching the whole road is slow; 5 m at top speed is less than its width
constexpr double kSameStretchM = 30.0;  // cars this near along the road meet even where a deck begins between them

// Kerbs and the mouths of the pit lane count as track.
double track_edge_m(const track::Track& track, const track::Place& place) {
  const track::Side& side = track.station(place.station).side(place.offset_m);
  return std::max(side.edge_m + (side.kerb ? track::kKerbWidthM : 0.0), side.apron_m);
}

void move_to(Car& car, const track::Whereabouts& where, const CarContext& context) {
  const track::Place& place = where.on_lap;
  const track::Track& track = context.track;
  const track::Station& station = track.station(place.station);
  const CarSpec& spec = context.spec;
  car.progress_m += track.ahead_m(car.place.s_m, place.s_m);
  car.place = place;
  car.pit_place = where.in_pit_lane;
  if (car.pit_place) {
    car.off_track = false;
    car.level = track.pit_lane()->road.station(car.pit_place->station).level;
    return;
  }
  const double outside_m = std::abs(place.offset_m) - track_edge_m(track, place);
  const double wheels_m =
      half_extent_m(car.body.pose.forward, geo::left_of(station.forward), spec.wheelbase_m, spec.width_m);
  car.off_track = outside_m > wheels_m;
  car.level = outside_m < track::kVergeWidthM ? station.level : 0;
}

}  // namespace

double half_extent_m(geo::Vec2 forward, geo::Vec2 direction, double length_m, double width_m) {
  return (std::abs(geo::dot(forward, direction)) * length_m + std::abs(geo::cross(forward, direction)) * width_m) / 2.0;
}

void follow_road(Car& car, const CarContext& context) {
  if (context.track.has_road()) {
    move_to(car, context.track.follow(car.body.pose.position, {car.place, car.pit_place}), context);
  } else {
    car.progress_m = car.body.odometer_m;
  }
}

void find_other_road(Car& car, const CarContext& context) {
  if (!car.off_track || context.tick % kSearchEveryTicks != 0) return;
  const track::Track& track = context.track;
  const track::Place found = track.locate_anywhere(car.body.pose.position);
  const bool on_it =
      geo::distance(track.station(found.station).position, car.body.pose.position) < track_edge_m(track, found);
  if (on_it && track.station(found.station).level == 0) move_to(car, {found}, context);
}

void settle_on_road(Car& car, const CarContext& context) {
  const track::Track& track = context.track;
  const double s_m = track.wrap_s(car.progress_m);
  car.place = {track.wrap_index(static_cast<int>(std::lround(s_m / track.spacing_m()))), s_m, 0.0};
  car.pit_place.reset();
  follow_road(car, context);
}

bool share_level(const Car& a, const Car& b, const track::Track& track) {
  if (a.level < 0 || b.level < 0) return a.level == b.level;  // a pit lane passes under the stretch beside it
  if (std::abs(track.ahead_m(a.place.s_m, b.place.s_m)) < kSameStretchM) return true;
  // Two stretches may be drawn over each other, and a stage's grid may reach across its road. Neither blocks the other.
  const auto on_own_road = [](const Car& car) { return !car.off_track && !car.pit_place; };
  return a.level == b.level && !(on_own_road(a) && on_own_road(b));
}

double ground_height_m(const Car& car, const track::Track& track) {
  if (!track.has_road()) return track.def().altitude_m;
  return car.pit_place ? track.pit_lane()->road.height_at(car.pit_place->s_m) : track.height_at(car.place.s_m);
}

double ideal_time_s(const CarContext& context, double progress_m) {
  const track::Track& track = context.track;

  const double laps = track.closed() ? std::floor(progress_m / track.length_m()) : 0.0;
  return laps * context.plan.lap_time_s + plan_time_at_s(track, context.plan, progress_m - laps * track.length_m());
}

}  // namespace ortholap::sim
