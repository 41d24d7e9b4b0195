// grip = new grip on this road * (1 - bloom * first wear - fade * wear - cliff * last wear)
//
// The bloom is what a soft set has for its first laps only. It is why a step of compound is worth 0.8 s over one lap,
// and less than half of that over a stint. docs/tyres.md has the measurements that the numbers are fitted to.

#include "sim/upkeep/tyres.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "geo/vec2.hpp"

namespace ortholap::sim {
namespace {

// Dry, where intermediates draw level with slicks, where wets draw level with those, and in a downpour.
constexpr std::array kWetnessKnots{0.0, 0.3, 0.8, 1.0};

struct Rubber {
  std::array<double, kWetnessKnots.size()> new_grip;
  double bloom;
  double life_m;
  double dry_wear;  // a tread that no water cools wears this many times as fast
};

constexpr std::array<Rubber, kCompounds.size()> kRubbers{{
    {{1.0000, 0.811, 0.560, 0.500}, 0.027, 110'000.0, 1.0},
    {{0.9784, 0.794, 0.548, 0.489}, 0.011, 165'000.0, 1.0},
    {{0.9579, 0.777, 0.536, 0.479}, 0.000, 210'000.0, 1.0},
    {{0.8600, 0.811, 0.750, 0.670}, 0.000, 190'000.0, 4.0},
    {{0.7900, 0.770, 0.750, 0.743}, 0.000, 230'000.0, 6.0},
}};

constexpr double kBloomWorn = 0.15;
constexpr double kFade = 0.036;  // over the whole of the tread
constexpr double kCliff = 0.45;
constexpr double kCanvasWorn = 1.4;  // the foot of the cliff: a car can always be driven home
constexpr double kLeastGrip = 0.3;

constexpr double kRollingWork = 0.65;
constexpr double kLimitWork = 1.3;     // at top speed, where the wings press hardest
constexpr double kSlidingWork = 20.0;  // for each unit of grip used beyond the limit

const Rubber& rubber_of(Compound compound) { return kRubbers[static_cast<std::size_t>(compound)]; }

double new_grip(const Rubber& rubber, double wetness) {
  std::size_t knot = 1;
  while (knot + 1 < kWetnessKnots.size() && wetness > kWetnessKnots[knot]) ++knot;
  return geo::mix(rubber.new_grip[knot - 1], rubber.new_grip[knot],
                  geo::ramp(wetness, kWetnessKnots[knot - 1], kWetnessKnots[knot]));
}

}  // namespace

double tyre_grip(Compound compound, double worn, double wetness) {
  const Rubber& rubber = rubber_of(compound);
  const double left = 1.0 - rubber.bloom * geo::ramp(worn, 0.0, kBloomWorn) - kFade * std::min(worn, 1.0) -
                      kCliff * geo::ramp(worn, kCliffWorn, kCanvasWorn);
  return std::max(new_grip(rubber, wetness) * left, kLeastGrip);
}

double tyre_work(double grip_used, double share_of_top_speed) {
  const double held = std::min(grip_used, 1.0);
  return kRollingWork + kLimitWork * share_of_top_speed * held * held + kSlidingWork * (grip_used - held);
}

double wear_per_m(Compound compound, double wetness) {
  const Rubber& rubber = rubber_of(compound);
  return geo::mix(rubber.dry_wear, 1.0, geo::ramp(wetness, 0.0, kWetnessKnots[1])) / rubber.life_m;
}

Compound quickest_compound(double wetness) {
  return *std::max_element(kCompounds.begin(), kCompounds.end(), [&](Compound a, Compound b) {
    return new_grip(rubber_of(a), wetness) < new_grip(rubber_of(b), wetness);
  });
}

}  // namespace ortholap::sim
