// Position, speed and distance at every sample, each filled in from the others where it is missing or wrong.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "geo/local_frame.hpp"
#include "io/text.hpp"
#include "logs/channels/stages.hpp"
#include "logs/series.hpp"

namespace ortholap::logs {
namespace {

// The logger was paused, and its speed says nothing of the road between.
double longest_step_s(const Log& log) { return std::max(5.0, 3.0 * usual_step(log.time_s)); }

// A speed that repeats along with the position is held from the last fix too.
void drop_held_speeds(std::vector<double>& speeds, const Fixes& fixes, const Log& log) {
  for (std::size_t i = 1; i < fixes.rows.size() && !speeds.empty(); ++i) {
    const auto first = speeds.begin() + static_cast<std::ptrdiff_t>(fixes.rows[i - 1]);
    const auto end = speeds.begin() + static_cast<std::ptrdiff_t>(fixes.rows[i]);
    if (log.time_s[fixes.rows[i]] - log.time_s[fixes.rows[i - 1]] < kRoughFixIntervalS &&
        std::all_of(first, end, [&](double speed) { return speed == *first; }))
      std::fill(first + 1, end, kMissing);
  }
}

std::vector<double> integral_of_speed(const Log& log) {
  const double pause_s = longest_step_s(log);
  std::vector<double> distance_m(log.time_s.size());
  for (std::size_t i = 1; i < distance_m.size(); ++i) {
    const double step_s = log.time_s[i] - log.time_s[i - 1];
    const bool paused = step_s > pause_s && !log.position_m.empty();
    distance_m[i] = distance_m[i - 1] + (paused ? geo::distance(log.position_m[i - 1], log.position_m[i])
                                                : (log.speed_mps[i - 1] + log.speed_mps[i]) / 2.0 * step_s);
  }
  return distance_m;
}

// Between fixes the car is put in proportion to the road covered. Beyond the ends it runs on, for one interval.
void fill_positions(const RawLog& raw, const Fixes& fixes, Log& log) {
  const std::vector<double> along = log.speed_mps.empty() ? log.time_s : integral_of_speed(log);
  const std::optional<geo::LocalFrame> frame = log.origin ? std::optional(geo::LocalFrame(*log.origin)) : std::nullopt;
  const double reach = log.fix_interval_s <= kRoughFixIntervalS ? 1.0 : 0.0;
  std::size_t next = 1;
  for (std::size_t row = 0; row < log.time_s.size(); ++row) {
    while (next + 1 < fixes.rows.size() && fixes.rows[next] < row) ++next;
    const std::size_t from = fixes.rows[next - 1];
    const std::size_t to = fixes.rows[next];
    const std::vector<double>& by = along[to] > along[from] ? along : log.time_s;
    const double share = std::clamp((by[row] - by[from]) / (by[to] - by[from]), -reach, 1.0 + reach);
    log.position_m.push_back(geo::mix(fixes.points[next - 1], fixes.points[next], share));
    if (!frame) continue;
    log.place.push_back(row == from || row == to ? raw.place(row).value_or(geo::Wpos{})
                                                 : frame->to_wpos(log.position_m.back()));
  }
}

// From the mean place over the 0.4 s before a sample to the mean over the 0.4 s after, which evens out the noise.
std::vector<double> speeds_from_positions(const Log& log) {
  constexpr double kHalfWindowS = 0.41;
  const std::vector<double>& t = log.time_s;
  const std::vector<geo::Vec2>& p = log.position_m;
  std::vector<geo::Vec2> point_sums{{}};
  std::vector<double> time_sums{0.0};
  for (std::size_t i = 0; i < t.size(); ++i) {
    point_sums.push_back(point_sums.back() + p[i]);
    time_sums.push_back(time_sums.back() + t[i]);
  }
  std::vector<double> speeds;
  for (std::size_t i = 0, low = 0, high = 0; i < t.size(); ++i) {
    while (t[low] < t[i] - kHalfWindowS) ++low;
    while (high + 1 < t.size() && t[high + 1] <= t[i] + kHalfWindowS) ++high;
    const auto rise = [&](const auto& sums) {
      return (sums[high + 1] - sums[i]) / static_cast<double>(high + 1 - i) -
             (sums[i + 1] - sums[low]) / static_cast<double>(i + 1 - low);
    };
    const std::size_t before = i - (i > 0 ? 1 : 0);
    const std::size_t after = std::min(i + 1, t.size() - 1);
    const double speed_mps =
        rise(time_sums) > kHalfWindowS / 4.0
            ? geo::length(rise(point_sums)) / rise(time_sums)
            : (geo::distance(p[before], p[i]) + geo::distance(p[i], p[after])) / (t[after] - t[before]);
    speeds.push_back(speed_mps <= kMaxSpeedMps ? speed_mps : kMissing);
  }
  fill_missing(speeds, t);
  return speeds;
}

std::vector<double> speeds_from_distance(const std::vector<double>& distance_m, const std::vector<double>& time_s) {
  constexpr double kHalfWindowS = 0.2;
  std::vector<double> speeds;
  for (const double now_s : time_s) {
    const double from_s = std::max(now_s - kHalfWindowS, 0.0);
    const double to_s = std::min(now_s + kHalfWindowS, time_s.back());
    const double step_m = Between(time_s, to_s).held(distance_m) - Between(time_s, from_s).held(distance_m);
    speeds.push_back(std::clamp(step_m / (to_s - from_s), 0.0, kMaxSpeedMps));
  }
  return speeds;
}

// Samples [first, end) have one speed.
struct SteadySpeed {
  std::size_t first = 0;
  std::size_t end = 0;
  double lasts_s = 0.0;
  double jump_mps = 0.0;  // to the next sample
  bool impossible = false;
};

constexpr double kLeastJumpMps = 3.0;

std::vector<SteadySpeed> steady_speeds(const Log& log) {
  constexpr double kShortestS = 2.0;
  constexpr double kHardestMps2 = 6.0 * geo::kGravityMps2;
  const std::vector<double>& t = log.time_s;
  std::vector<SteadySpeed> found;
  for (std::size_t first = 0, end = 1; end <= t.size(); ++end) {
    if (end < t.size() && log.speed_mps[end] == log.speed_mps[first]) continue;
    SteadySpeed steady{std::exchange(first, end), end};
    steady.lasts_s = t[end - 1] - t[steady.first];
    if (end < t.size()) {
      steady.jump_mps = std::abs(log.speed_mps[end] - log.speed_mps[end - 1]);
      steady.impossible = steady.jump_mps > std::max(kLeastJumpMps, kHardestMps2 * (t[end] - t[end - 1]));
    }
    if (steady.lasts_s >= kShortestS && end - steady.first > 3) found.push_back(steady);
  }
  return found;
}

// A speed that a limiter holds agrees with the positions, and does not end in a jump.
bool is_frozen(const SteadySpeed& steady, const std::vector<double>& from_positions, const Log& log) {
  constexpr double kLongS = 4.0;
  if (steady.impossible) return true;
  const bool jumps = steady.jump_mps > kLeastJumpMps;
  if (from_positions.empty() || (!jumps && steady.lasts_s < kLongS)) return false;
  const double held_mps = log.speed_mps[steady.first];
  double missed_m = 0.0;
  for (std::size_t i = steady.first + 1; i < steady.end; ++i)
    missed_m += (from_positions[i] - held_mps) * (log.time_s[i] - log.time_s[i - 1]);
  const double slack_mps = jumps ? kLeastJumpMps / 2.0 + 0.05 * held_mps : kLeastJumpMps + 0.2 * held_mps;
  return std::abs(missed_m) > slack_mps * steady.lasts_s;
}

// Gives the samples whose speed the positions have mended.
std::vector<bool> thaw_speed(Log& log) {
  constexpr int kMostNotes = 3;
  const std::vector<SteadySpeed> steadies = steady_speeds(log);
  const bool can_mend = !steadies.empty() && !log.position_m.empty() && log.fix_interval_s <= kRoughFixIntervalS;
  const std::vector<double> from_positions = can_mend ? speeds_from_positions(log) : std::vector<double>();
  std::vector<bool> mended(log.time_s.size());
  int noted = 0;
  for (const SteadySpeed& steady : steadies) {
    if (!is_frozen(steady, from_positions, log)) continue;
    for (std::size_t i = steady.first + 1; i < steady.end && !from_positions.empty(); ++i) {
      log.speed_mps[i] = from_positions[i];
      log.speed_source = Source::mended;
      mended[i] = true;
    }
    if (noted++ >= kMostNotes) continue;
    log.notes.push_back(fmt::format("Its speed is frozen for {:.1f} s from {}, and {} there.", steady.lasts_s,
                                    io::format_lap_time(log.time_s[steady.first]),
                                    from_positions.empty() ? "cannot be trusted" : "is taken from its positions"));
  }
  return mended;
}

// The file's own steps, where it has them and they were not added up from a frozen speed.
void fill_distance(std::vector<double> logged_m, const std::vector<bool>& mended, Log& log) {
  log.distance_m = integral_of_speed(log);
  if (std::all_of(logged_m.begin(), logged_m.end(), is_missing)) {
    log.distance_source = Source::derived;
    return;
  }
  const std::vector<double> by_speed_m = log.distance_m;
  // A value that repeats while the car moves is held, or frozen.
  for (std::size_t i = logged_m.size() - 1; i > 0; --i) {
    if (logged_m[i] == logged_m[i - 1] && log.speed_mps[i] > 1.0) logged_m[i] = kMissing;
  }
  const auto is_known = [](double value) { return !is_missing(value); };
  const auto first =
      static_cast<std::size_t>(std::find_if(logged_m.begin(), logged_m.end(), is_known) - logged_m.begin());
  const auto end =
      static_cast<std::size_t>(logged_m.rend() - std::find_if(logged_m.rbegin(), logged_m.rend(), is_known));
  fill_missing(logged_m, by_speed_m);
  for (std::size_t i = 1; i < by_speed_m.size(); ++i) {
    const bool thawed = !mended.empty() && (mended[i] || mended[i - 1]);
    constexpr double kLeapM = 100.0;  // as after one row that reads zero
    const bool leaps = logged_m[i] - logged_m[i - 1] > kLeapM + 3.0 * (by_speed_m[i] - by_speed_m[i - 1]);
    const std::vector<double>& trusted = i > first && i < end && !thawed && !leaps ? logged_m : by_speed_m;
    log.distance_m[i] = log.distance_m[i - 1] + std::max(trusted[i] - trusted[i - 1], 0.0);
    if (thawed) log.distance_source = Source::mended;
  }
}

}  // namespace

std::vector<std::size_t> unwind_distance(RawLog& raw, const Fixes& fixes) {
  constexpr double kWobble = 2.0;  // merged telemetry steps back by less than this, in metres
  constexpr double kLargest = 1e12;
  std::vector<double>& values = raw[Channel::distance].values;
  const double step = usual_step(values);
  std::vector<std::size_t> restarts;
  double added = 0.0;
  double last = kMissing;
  double last_step = step;
  for (std::size_t row = 0; row < values.size(); ++row) {
    const double value = values[row];
    if (is_missing(value)) continue;
    if (std::abs(value) > kLargest) raw.fail(row, "the distance is out of range; use metres from the start line");
    if (last > 10.0 * step && value < 0.1 * last) {
      added += last + std::max(last_step - value, 0.0);
      restarts.push_back(row);
    } else if (value < last - kWobble) {
      if (fixes.empty()) raw.fail(row, "the distance goes back; give one session, in driving order");
      raw.notes.emplace_back("Its distance goes back, and is not used.");
      values.clear();
      return {};
    } else if (value < last) {
      values[row] = last + added;
      continue;
    } else if (value > last) {
      last_step = value - last;
    }
    last = value;
    values[row] += added;
  }
  return restarts;
}

void fill_motion(RawLog& raw, const Fixes& fixes, Log& log) {
  std::vector<double> fix_times_s;
  fix_times_s.reserve(fixes.rows.size());
  for (const std::size_t row : fixes.rows) fix_times_s.push_back(log.time_s[row]);
  log.fix_interval_s = usual_step(fix_times_s);
  log.speed_mps = std::move(raw[Channel::speed].values);
  drop_held_speeds(log.speed_mps, fixes, log);
  fill_missing(log.speed_mps, log.time_s);
  if (!fixes.empty()) fill_positions(raw, fixes, log);

  std::vector<double>& logged_m = raw[Channel::distance].values;
  std::vector<bool> mended;
  if (!log.speed_mps.empty()) {
    mended = thaw_speed(log);
  } else {
    fill_missing(logged_m, log.time_s);
    if (!logged_m.empty()) log.speed_mps = speeds_from_distance(logged_m, log.time_s);
    if (logged_m.empty() && !fixes.empty()) log.speed_mps = speeds_from_positions(log);
    if (log.speed_mps.empty()) raw.fail("shows no movement; give a log with positions, a speed or a distance");
    log.speed_source = Source::derived;
  }
  fill_distance(std::move(logged_m), mended, log);
  if (log.fix_interval_s > kRoughFixIntervalS)
    log.notes.push_back(fmt::format("Its positions come only every {:.1f} s, so they are rough.", log.fix_interval_s));
}

}  // namespace ortholap::logs
