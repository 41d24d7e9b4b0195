#include "logs/laps/gates.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "geo/quantile.hpp"
#include "logs/series.hpp"

namespace ortholap::logs {
namespace {

constexpr double kMovingMps = 0.5;
constexpr double kDrivingMps = 5.0;

struct Crossing {
  double time_s = 0.0;
  double distance_m = 0.0;
  double offset_m = 0.0;  // along the gate
  int pauses_before = 0;
};

geo::Vec2 direction_at(const Log& log, double time_s) {
  constexpr double kReachM = 6.0;
  const double distance_m = distance_at_m(log, time_s);
  return geo::unit(position_at_m(log, time_at_s(log, distance_m + kReachM)) -
                   position_at_m(log, time_at_s(log, distance_m - kReachM)));
}

// A file that a logger has cut at the line begins and ends up to a sample short of it, so its ends are carried on.
// So are those of each pause, where laps were left out of it.
std::vector<Crossing> all_crossings(const Log& log, const TimingGate& gate) {
  constexpr double kSameWayCosine = 0.5;
  constexpr double kLongestPauseS = 10.0;
  constexpr double kSameMomentS = 0.02;
  const std::vector<double>& t = log.time_s;
  const std::vector<geo::Vec2>& p = log.position_m;
  const auto ahead_m = [&](std::size_t i) { return geo::dot(p[i] - gate.pose.position, gate.pose.forward); };
  const double reach_s = std::clamp(1.5 * log.fix_interval_s, 0.3, 1.5);
  std::vector<Crossing> found;
  int pauses = 0;
  const auto add = [&](geo::Vec2 at, double time_s, std::size_t sample) {
    const double offset_m = geo::cross(gate.pose.forward, at - gate.pose.position);
    if (std::abs(offset_m) > gate.half_width_m || log.speed_mps[sample] < kMovingMps ||
        geo::dot(direction_at(log, time_s), gate.pose.forward) < kSameWayCosine)
      return;
    if (std::abs(time_s) < kSameMomentS) time_s = 0.0;
    if (std::abs(time_s - t.back()) < kSameMomentS) time_s = t.back();
    found.push_back({time_s, distance_at_m(log, time_s), offset_m, pauses});
  };
  const double pause_s = std::max(kLongestPauseS, 2.0 * log.fix_interval_s);
  double before_m = 0.0;
  for (std::size_t i = 0; i < t.size(); ++i) {
    const double now_m = ahead_m(i);
    const bool begins = i == 0 || t[i] - t[i - 1] > pause_s;
    const bool ends = i + 1 == t.size() || t[i + 1] - t[i] > pause_s;
    if (!begins && before_m < 0.0 && now_m >= 0.0) {
      const double share = before_m / (before_m - now_m);
      add(geo::mix(p[i - 1], p[i], share), geo::mix(t[i - 1], t[i], share), i);
    }
    if ((now_m >= 0.0 ? begins : ends) && std::abs(now_m) < reach_s * log.speed_mps[i])
      add(p[i], t[i] - now_m / log.speed_mps[i], i);
    pauses += ends ? 1 : 0;
    before_m = now_m;
  }
  return found;
}

// A gate wide enough for the pit lane may reach the next straight of a kart track. A crossing to one side counts only
// where a whole lap is missing without it.
std::vector<Crossing> without_other_roads(const std::vector<Crossing>& all) {
  constexpr double kSameRoadM = 8.0;
  if (all.size() < 2) return all;
  const double road_m = std::min_element(all.begin(), all.end(), [](const Crossing& a, const Crossing& b) {
                          return std::abs(a.offset_m) < std::abs(b.offset_m);
                        })->offset_m;
  const auto on_road = [&](const Crossing& crossing) { return std::abs(crossing.offset_m - road_m) < kSameRoadM; };
  std::vector<double> sure_m;
  for (const Crossing& crossing : all) {
    if (on_road(crossing)) sure_m.push_back(crossing.distance_m);
  }
  std::vector<double> lengths_m;
  for (std::size_t i = 1; i < sure_m.size(); ++i) {
    if (sure_m[i] - sure_m[i - 1] > kShortestLapM) lengths_m.push_back(sure_m[i] - sure_m[i - 1]);
  }
  const double least_m = 0.8 * geo::quantile(std::move(lengths_m), 0.25);
  std::vector<Crossing> kept;
  for (const Crossing& crossing : all) {
    const auto next = std::upper_bound(sure_m.begin(), sure_m.end(), crossing.distance_m);
    const bool crowds = (!kept.empty() && crossing.distance_m - kept.back().distance_m < least_m) ||
                        (next != sure_m.end() && *next - crossing.distance_m < least_m);
    if (on_road(crossing) || !crowds) kept.push_back(crossing);
  }
  return kept;
}

// Whether the road from one moment to the other is driven both ways, as a hill climb is.
bool doubles_back(const Log& log, double from_s, double to_s) {
  constexpr int kProbes = 6;
  constexpr double kRoadHalfWidthM = 8.0;
  const Log lap = part_of(log, from_s, to_s);
  int doubled = 0;
  for (int probe = 0; probe < kProbes; ++probe) {
    const geo::Pose pose = gate_at(lap, time_at_s(lap, lap.distance_m.back() * (probe + 0.3) / kProbes)).pose;
    doubled += all_crossings(lap, {{pose.position, -pose.forward}, kRoadHalfWidthM}).empty() ? 0 : 1;
  }
  return doubled >= kProbes - 1;
}

}  // namespace

std::vector<double> crossings_s(const Log& log, const TimingGate& gate) {
  constexpr double kCreepM = 20.0;  // a car that waits on the line leaves it once, at the last of these
  if (log.position_m.empty()) return {};
  std::vector<double> times_s;
  std::optional<Crossing> last;
  for (const Crossing& crossing : without_other_roads(all_crossings(log, gate))) {
    // A logger that pauses while the car stands is no reason for a second crossing.
    const bool resumes = last && last->pauses_before != crossing.pauses_before &&
                         Between(log.time_s, crossing.time_s).held(log.speed_mps) > kDrivingMps;
    const double since_m = last && !resumes ? crossing.distance_m - last->distance_m : kShortestLapM;
    if (since_m < kCreepM) times_s.back() = crossing.time_s;
    if (since_m < kShortestLapM * 0.8) continue;
    times_s.push_back(crossing.time_s);
    last = crossing;
  }
  return times_s;
}

bool starts_at_speed(const Log& log) { return log.speed_mps.front() > kDrivingMps; }

TimingGate gate_at(const Log& log, double time_s) {
  return {{Between(log.time_s, time_s).extended(log.position_m), direction_at(log, time_s)}};
}

std::optional<TimingGate> gate_near(const Log& log, geo::Vec2 place) {
  constexpr double kFarthestM = 40.0;
  constexpr double kSlowPenaltyM = 15.0;  // a kart that is pushed past the line may go either way
  const std::vector<geo::Vec2>& p = log.position_m;
  std::optional<double> nearest_s;
  double least_m = kFarthestM;
  for (std::size_t i = 1; i < p.size(); ++i) {
    const geo::Vec2 step = p[i] - p[i - 1];
    if (log.speed_mps[i] < kMovingMps || step == geo::Vec2{}) continue;
    const double share = std::clamp(geo::dot(place - p[i - 1], step) / geo::dot(step, step), 0.0, 1.0);
    const double miss_m =
        geo::distance(place, p[i - 1] + step * share) + (log.speed_mps[i] < kDrivingMps ? kSlowPenaltyM : 0.0);
    if (miss_m >= least_m) continue;
    least_m = miss_m;
    nearest_s = geo::mix(log.time_s[i - 1], log.time_s[i], share);
  }
  if (!nearest_s) return std::nullopt;
  TimingGate gate = gate_at(log, *nearest_s);
  gate.pose.position += gate.pose.forward * geo::dot(place - gate.pose.position, gate.pose.forward);
  return gate;
}

std::optional<TimingGate> gate_of_marks(const Log& log, const std::vector<LapMark>& marks) {
  constexpr std::size_t kMostMarks = 200;
  constexpr double kSamePlaceM = 30.0;
  struct Marked {
    TimingGate gate;
    double slack_m = 0.0;
  };
  std::vector<Marked> all;
  for (std::size_t i = 0; i < std::min(marks.size(), kMostMarks); ++i) {
    const LapMark& mark = marks[i];
    all.push_back({gate_at(log, mark.time_s - mark.slack_s / 2.0),
                   distance_at_m(log, mark.time_s) - distance_at_m(log, mark.time_s - mark.slack_s)});
  }
  std::vector<Marked> most;
  for (const Marked& one : all) {
    std::vector<Marked> near;
    std::copy_if(all.begin(), all.end(), std::back_inserter(near), [&](const Marked& other) {
      return geo::distance(one.gate.pose.position, other.gate.pose.position) < kSamePlaceM + one.slack_m &&
             geo::dot(one.gate.pose.forward, other.gate.pose.forward) > 0.5;
    });
    if (near.size() >= most.size()) most = std::move(near);
  }
  // Split beacons may outnumber the line's by three to one.
  if (most.empty() || (all.size() > 2 && (most.size() < 2 || 4 * most.size() < all.size()))) return std::nullopt;
  std::vector<double> east_m;
  std::vector<double> north_m;
  geo::Vec2 forward;
  for (const Marked& marked : most) {
    east_m.push_back(marked.gate.pose.position.x);
    north_m.push_back(marked.gate.pose.position.y);
    forward += marked.gate.pose.forward;
  }
  const auto middle = [](const std::vector<double>& values) {
    return (geo::quantile(values, 0.4999) + geo::median(values)) / 2.0;
  };
  return TimingGate{{{middle(east_m), middle(north_m)}, geo::unit(forward)}};
}

std::optional<TimingGate> busiest_gate(const Log& log) {
  constexpr int kSlices = 16;
  std::vector<double> tried_s;
  for (int slice = 0; slice < kSlices; ++slice) {
    const auto sample_at = [&](int at) {
      const double distance_m = log.distance_m.back() * at / kSlices;
      return log.speed_mps.begin() + static_cast<std::ptrdiff_t>(Between(log.distance_m, distance_m).before);
    };
    tried_s.push_back(log.time_s[std::max_element(sample_at(slice), sample_at(slice + 1) + 1) - log.speed_mps.begin()]);
  }
  const auto speed_mps = [&](double time_s) { return Between(log.time_s, time_s).held(log.speed_mps); };
  std::stable_sort(tried_s.begin(), tried_s.end(), [&](double a, double b) { return speed_mps(a) > speed_mps(b); });
  tried_s.insert(starts_at_speed(log) ? tried_s.begin() : tried_s.end(),
                 starts_at_speed(log) ? 0.0 : time_at_s(log, 20.0));

  std::optional<TimingGate> best;
  std::vector<double> best_s(1);
  for (const double time_s : tried_s) {
    const TimingGate gate = gate_at(log, time_s);
    std::vector<double> times_s = crossings_s(log, gate);
    if (times_s.size() <= best_s.size()) continue;
    best = gate;
    best_s = std::move(times_s);
  }
  const std::size_t middle = best_s.size() / 2;
  return best && !doubles_back(log, best_s[middle - 1], best_s[middle]) ? best : std::nullopt;
}

}  // namespace ortholap::logs
