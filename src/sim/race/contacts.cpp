#include "sim/race/contacts.hpp"

#include <algorithm>
#include <cmath>

#include "sim/race/hull.hpp"
#include "sim/race/markers.hpp"
#include "sim/race/road.hpp"

namespace ortholap::sim {
namespace {

constexpr double kCarBounce = 0.2;     // share of the closing speed that comes back: bodywork crumples
constexpr double kWallBounce = 0.1;    // barriers are built to absorb
constexpr double kWallFriction = 0.6;  // speed lost along a wall, for each m/s lost into it
constexpr double kMarkerDrag = 0.01;   // share of its speed that a car loses to a cone or a board
constexpr double kSkinM = 0.002;       // left between separated shapes, so that rounding cannot overlap them again
constexpr int kSeparationRounds = 4;   // parting two cars can push one into a third, or into a wall
constexpr double kWallSlackM = 1.0;    // more than a bend can bring a wall nearer over half a car's length

bool within_m(geo::Vec2 a, geo::Vec2 b, double reach_m) { return geo::dot(a - b, a - b) < reach_m * reach_m; }

class ContactPass {
 public:
  ContactPass(World& world, Sightings before) : world_(world), before_(before) {}

  void run() {
    world_.collisions.clear();
    for (int round = 0; round < kSeparationRounds; ++round) {
      const std::size_t known = world_.collisions.size();
      part_all(round == 0);
      if (world_.collisions.size() == known) break;
    }
    for (int car = 0; car < count(); ++car) touch_markers(car);
  }

 private:
  int count() const { return static_cast<int>(world_.cars.size()); }
  geo::Vec2 position(int car) const { return world_.cars[car].body.pose.position; }
  double size_m(int car) const { return world_.spec(car).length_m + world_.spec(car).width_m; }
  Hull hull(int car) const { return car_hull(world_.spec(car), world_.cars[car].body.pose); }

  // A car that has just been put back did not drive there.
  geo::Vec2 travel(int car) const {
    return world_.cars[car].phase_ticks == 0 ? geo::Vec2{} : position(car) - before_[car].pose.position;
  }

  // With the kicks listed so far. Working out each kick from this, one after another, is what keeps a pile-up from
  // gaining energy.
  geo::Vec2 velocity(int car) const {
    geo::Vec2 velocity_mps = world_.cars[car].body.velocity_mps;
    for (const Collision& hit : world_.collisions) {
      if (hit.car == car) velocity_mps += hit.kick_mps;
    }
    return velocity_mps;
  }

  // Nothing moves a cruising car.
  double mobility_per_kg(int car) const { return world_.cruises(car) ? 0.0 : 1.0 / world_.spec(car).mass_kg; }

  void push(int car, geo::Vec2 by_m) {
    world_.cars[car].body.pose.position += by_m;
    follow_road(world_.cars[car], world_.context(car));
  }

  void part_all(bool swept) {
    for (int a = 0; a < count(); ++a) {
      if (!world_.cars[a].solid) continue;
      for (int b = a + 1; b < count(); ++b) {
        if (!world_.cars[b].solid) continue;
        const geo::Vec2 relative_travel = swept ? travel(b) - travel(a) : geo::Vec2{};
        const double reach_m =
            (size_m(a) + size_m(b)) / 2.0 + std::abs(relative_travel.x) + std::abs(relative_travel.y);
        if (within_m(position(a), position(b), reach_m)) part_cars(a, b, relative_travel);
      }
    }
    if (!world_.track().has_road() || world_.setup.limits == Limits::off) return;
    for (int car = 0; car < count(); ++car) {
      if (world_.cruises(car) || world_.cars[car].phase == Phase::thrown) continue;
      keep_off_wall(car, 1.0);
      keep_off_wall(car, -1.0);
    }
  }

  // The cars share (1 + bounce) times the closing speed, along the normal, so that momentum is kept.
  void part_cars(int a, int b, geo::Vec2 relative_travel) {
    if (world_.cruises(a) && world_.cruises(b)) return;
    if (!share_level(world_.cars[a], world_.cars[b], world_.track())) return;
    const std::optional<Overlap> overlap = sweep(hull(a), hull(b), relative_travel);
    if (!overlap) return;
    const geo::Vec2 normal = overlap->normal;
    const double a_towards_mps = geo::dot(velocity(a), normal);
    const double b_towards_mps = -geo::dot(velocity(b), normal);
    const double closing_mps = std::max(0.0, a_towards_mps + b_towards_mps);
    const geo::Vec2 middle = geo::mix(position(a), position(b), 0.5);
    const auto part = [&](int car, int other, geo::Vec2 away, bool at_fault) {
      const double share = mobility_per_kg(car) / (mobility_per_kg(a) + mobility_per_kg(b));
      push(car, away * ((overlap->depth_m + kSkinM) * share));
      world_.collisions.push_back({car, Collision::With::car, other, middle, away, closing_mps,
                                   away * ((1.0 + kCarBounce) * closing_mps * share), at_fault});
    };
    part(a, b, -normal, a_towards_mps >= b_towards_mps);
    part(b, a, normal, b_towards_mps >= a_towards_mps);
  }

  // A wall is a limit on the offset from the centreline, so no speed can carry a car through it. It holds only cars
  // that were inside it: one that starts outside may drive in.
  void keep_off_wall(int index, double side) {
    const Car& car = world_.cars[index];
    if (car.upkeep.stage != PitStage::none) return;
    const track::Road& road = car.pit_place ? world_.track().pit_lane()->road : world_.track();
    const track::Place centre = car.pit_place.value_or(car.place);
    const track::Station& station = road.station(centre.station);
    const double wall_m = station.side(side).wall_m;
    if (wall_m == 0.0) return;
    const geo::Vec2 outwards = geo::left_of(station.forward) * side;
    const double centre_m = centre.offset_m * side;
    const double reach_m =
        half_extent_m(car.body.pose.forward, outwards, world_.spec(index).length_m, world_.spec(index).width_m);
    if (centre_m + reach_m + kWallSlackM < wall_m || centre_m - geo::dot(travel(index), outwards) > wall_m) return;

    Collision hit{.car = index, .with = Collision::With::wall, .at_fault = true};
    double depth_m = 0.0;
    for (const geo::Vec2 corner : hull(index)) {
      const track::Place place = road.locate(corner, centre.station);
      const track::Station& there = road.station(place.station);
      const double beyond_m = place.offset_m * side - there.side(side).wall_m;
      if (there.side(side).wall_m == 0.0 || beyond_m <= depth_m) continue;
      depth_m = beyond_m;
      hit.position = corner;
      hit.normal = geo::left_of(there.forward) * -side;
    }
    if (depth_m == 0.0) return;
    push(index, hit.normal * (depth_m + kSkinM));
    world_.collisions.push_back(with_wall_kick(hit, velocity(index)));
  }

  static Collision with_wall_kick(Collision hit, geo::Vec2 velocity_mps) {
    hit.closing_mps = std::max(0.0, -geo::dot(velocity_mps, hit.normal));
    const geo::Vec2 along = geo::left_of(hit.normal);
    const double scrape_mps = kWallFriction * hit.closing_mps;
    hit.kick_mps = hit.normal * ((1.0 + kWallBounce) * hit.closing_mps) -
                   along * std::clamp(geo::dot(velocity_mps, along), -scrape_mps, scrape_mps);
    return hit;
  }

  void touch_markers(int index) {
    const Car& car = world_.cars[index];
    if (car.phase != Phase::racing) return;
    const geo::Vec2 moved = travel(index);
    const double reach_m = world_.spec(index).length_m + kBoardWidthM + std::abs(moved.x) + std::abs(moved.y);
    for (const Marker& marker : world_.markers) {
      if (!within_m(marker.pose.position, car.body.pose.position, reach_m) || marker.level != car.level) continue;
      const std::optional<Overlap> overlap = sweep(marker_hull(marker), hull(index), moved);
      if (!overlap) continue;
      const geo::Vec2 velocity_mps = velocity(index);
      const double drag = marker.rest_ticks == 0 && !world_.cruises(index) ? kMarkerDrag : 0.0;
      world_.collisions.push_back({index, Collision::With::marker, marker.id, marker.pose.position, overlap->normal,
                                   geo::length(velocity_mps), velocity_mps * -drag, true});
    }
  }

  World& world_;
  Sightings before_;
};

}  // namespace

void resolve_contacts(World& world, Sightings before) { ContactPass(world, before).run(); }

}  // namespace ortholap::sim
