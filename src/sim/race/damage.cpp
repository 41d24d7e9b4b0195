#include "sim/race/damage.hpp"

#include <algorithm>

namespace ortholap::sim {
namespace {

constexpr double kHarmlessMps = 4.0;   // wheels that bang, or a brush with a wall
constexpr double kWreckingMps = 30.0;  // one such hit breaks all that can break
constexpr double kLeastDamage = 0.08;  // so that every hit that counts also shows

}  // namespace

void take_damage(Car& car, const Collision& hit, const Reporter& report) {
  if (hit.closing_mps <= kHarmlessMps || car.damage == 1.0) return;
  car.damage = std::min(car.damage + kLeastDamage + geo::ramp(hit.closing_mps, kHarmlessMps, kWreckingMps), 1.0);
  report(Event::Kind::damaged, hit);
}

}  // namespace ortholap::sim
