#include "sim/line/tight_turn.hpp"

#include <algorithm>
#include <cmath>

namespace ortholap::sim {
namespace {

std::string place_name(const track::Track& track, double s_m) {
  for (const track::Corner& corner : track.corners()) {
    if (track.ahead_m(corner.entry_s_m, s_m) >= 0.0 && track.ahead_m(s_m, corner.exit_s_m) >= 0.0)
      return corner.label();
  }
  return "the turn at " + std::to_string(std::lround(s_m)) + " m";
}

}  // namespace

std::optional<TightTurn> turn_too_tight(const track::Track& track, const CarSpec& car, const Plan& plan) {
  const auto bend_per_m = [](const PlanPoint& point) { return std::abs(point.curvature_per_m); };
  const auto worst = std::max_element(plan.points.begin(), plan.points.end(),
                                      [&](const auto& a, const auto& b) { return bend_per_m(a) < bend_per_m(b); });
  if (worst == plan.points.end() || bend_per_m(*worst) * car.min_turn_radius_m <= 1.0) return std::nullopt;
  const double s_m = track.stations()[worst - plan.points.begin()].s_m;
  return TightTurn{s_m, 1.0 / bend_per_m(*worst), place_name(track, s_m)};
}

}  // namespace ortholap::sim
