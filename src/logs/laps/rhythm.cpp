#include "logs/laps/rhythm.hpp"

#include <algorithm>
#include <cmath>

#include "geo/quantile.hpp"
#include "logs/series.hpp"

namespace ortholap::logs {
namespace {

constexpr double kProfileStepM = 5.0;
constexpr double kLongestProfileM = 1e7;

// The speed at even distances.
class SpeedProfile {
 public:
  explicit SpeedProfile(const Log& log) {
    const auto steps = static_cast<int>(std::min(log.distance_m.back(), kLongestProfileM) / kProfileStepM);
    for (int i = 0; i <= steps; ++i) speeds_.push_back(Between(log.distance_m, i * kProfileStepM).held(log.speed_mps));
    spread_mps_ = geo::quantile(speeds_, 0.9) - geo::quantile(speeds_, 0.1);
  }

  int size() const { return static_cast<int>(speeds_.size()); }

  // How unlike the `count` steps from `a` are those from `b`, as a share of the speeds' spread.
  double unlikeness(int a, int b, int count) const {
    count = std::min(count, size() - std::max(a, b));
    if (count <= 0 || spread_mps_ < 2.0) return 1.0;
    double sum = 0.0;
    for (int i = 0; i < count; ++i) sum += std::abs(speeds_[a + i] - speeds_[b + i]);
    return sum / count / spread_mps_;
  }

  // The step from `low` to `high` that is most like `like`, to a fraction of a step.
  double best_match(int like, int low, int high, int count) const {
    int best = low;
    double least = unlikeness(like, low, count);
    for (int at = low + 1; at <= high; ++at) {
      if (const double here = unlikeness(like, at, count); here < least) {
        least = here;
        best = at;
      }
    }
    const double before = unlikeness(like, std::max(best - 1, 0), count);
    const double after = unlikeness(like, best + 1, count);
    const double slope = std::max(before, after) - least;
    return best + (slope > 0.0 ? std::clamp((before - after) / (2.0 * slope), -0.5, 0.5) : 0.0);
  }

 private:
  std::vector<double> speeds_;
  double spread_mps_ = 0.0;
};

constexpr double kAlike = 0.07;  // two laps of one driver differ by about 0.02, and two halves of a lap by 0.2 or more

// The shortest shift that lays the speeds on themselves, after one that does not.
std::optional<int> lap_steps(const SpeedProfile& profile, double least_m, double most_m, bool length_known) {
  constexpr double kLeastRepeatedShare = 0.4;
  const int last = std::min(static_cast<int>(most_m / kProfileStepM),
                            static_cast<int>(profile.size() / (1.0 + kLeastRepeatedShare)));
  if (const auto first = static_cast<int>(least_m / kProfileStepM); length_known && first <= last) {
    // No half of a lap can be mistaken for one then, so laps at unlike paces will do.
    const auto best = static_cast<int>(std::lround(profile.best_match(0, first, last, first)));
    return profile.unlikeness(0, best, first) < 3.0 * kAlike ? std::optional(best) : std::nullopt;
  }
  for (auto shift = static_cast<int>(least_m / kProfileStepM); shift <= last; ++shift) {
    if (profile.unlikeness(0, shift, shift) < kAlike &&
        profile.unlikeness(0, shift / 2, shift / 2) + profile.unlikeness(0, shift / 3, shift) > 3.0 * kAlike)
      return static_cast<int>(std::lround(profile.best_match(0, shift, shift + shift / 10, shift)));
  }
  return std::nullopt;
}

}  // namespace

std::vector<double> repeats_at_m(const Log& log, std::optional<double> lap_m) {
  const SpeedProfile profile(log);
  const std::optional<int> steps =
      lap_steps(profile, lap_m ? *lap_m * 0.92 : 150.0, lap_m ? *lap_m * 1.08 : 26'000.0, lap_m.has_value());
  if (!steps || *steps < 20) return {};
  // The halves of an oval, or a row of like corners, repeat too. Only a known length can tell those from laps.
  constexpr double kShortestSureLapS = 28.0;
  if (!lap_m && time_at_s(log, *steps * kProfileStepM) < kShortestSureLapS) return {};
  const int window = std::min(*steps / 2, 200);
  const int slack = *steps / 20 + 1;
  std::vector<double> starts_m{0.0};
  for (int at = *steps; at + slack + window < profile.size(); at += *steps) {
    const double found = profile.best_match(0, at - slack, at + slack, window);
    starts_m.push_back(found * kProfileStepM);
    at = static_cast<int>(std::lround(found));
  }
  const double last_end_m = starts_m.back() + *steps * kProfileStepM;
  if (last_end_m < log.distance_m.back() - slack * kProfileStepM / 3.0) starts_m.push_back(last_end_m);
  return starts_m;
}

}  // namespace ortholap::logs
