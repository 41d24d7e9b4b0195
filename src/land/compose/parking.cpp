#include "land/compose/parking.hpp"

#include "land/geometry/spacing.hpp"

namespace ortholap::land {

std::vector<Vehicle> park_cars(const Surroundings& around, const Scenery& scenery, const FreeGround& ground) {
  constexpr double kBayM = 2.7;
  constexpr double kBayMiddleM = 2.45;  // beyond the aisle's edge
  constexpr double kLotM = 84.0;        // bays this near each other are about equally full
  const EarthGrid bays(around.frame, kBayM);
  const EarthGrid places(around.frame, 0.5);
  const EarthGrid lots(around.frame, kLotM);
  std::vector<Vehicle> cars;
  for (const Way& aisle : scenery.ways) {
    if (aisle.kind != WayKind::parking_aisle) continue;
    bays.along(aisle.line, around.frame.bounds(10.0), [&](Vec2 point, Vec2 along) {
      for (const double side : {-1.0, 1.0}) {
        const Vec2 out = left_of(along) * side;
        const Vec2 middle = point + out * (aisle.width_m / 2.0 + kBayMiddleM);
        Dice dice = places.dice_at(middle, 17);
        if (!dice.chance(lots.dice_at(middle, 18).between(0.25, 0.85))) continue;
        // The second disc keeps it from the cars of an aisle that runs too near.
        if (!ground.is_clear(middle, 2.3) || !ground.is_clear(middle + out * 2.2, 3.6)) continue;
        cars.push_back({middle, dice.chance(0.7) ? out : -out, dice.between(3.9, 4.6), 1.78, dice.fork()});
      }
    });
  }
  return cars;
}

}  // namespace ortholap::land
