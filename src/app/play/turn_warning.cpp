#include "app/play/turn_warning.hpp"

#include <fmt/format.h>

#include "cars/garage.hpp"
#include "sim/line/tight_turn.hpp"

namespace ortholap::app {

std::optional<std::string> turn_warning(const track::Track& track, const sim::CarSpec& car, const sim::Plan& plan) {
  const std::optional<sim::TightTurn> turn = sim::turn_too_tight(track, car, plan);
  if (!turn) return std::nullopt;
  std::string remedy = "Back up there";
  for (const sim::CarPtr& other : cars::shipped_cars()) {
    if (other->min_turn_radius_m > turn->radius_m) continue;
    remedy += fmt::format(", or choose the car \"{}\"", other->name);
    break;
  }
  return fmt::format(
      "This car cannot take {} in one go: the turn has a radius of {:.1f} m, and the car needs {:.1f} m. {}.",
      turn->where, turn->radius_m, car.min_turn_radius_m, remedy);
}

}  // namespace ortholap::app
