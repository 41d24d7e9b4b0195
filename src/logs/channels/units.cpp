// Each of speed, distance and position measures the road, so any two of them show an unstated unit.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>
#include <utility>

#include "geo/quantile.hpp"
#include "geo/units.hpp"
#include "logs/channels/stages.hpp"

namespace ortholap::logs {
namespace {

struct Unit {
  std::string_view name;
  double size = 1.0;
};

constexpr double kOneKmh = geo::kmh_to_mps(1.0);
constexpr auto kUnitsOfSpeed = std::to_array<Unit>(
    {{"km/h", kOneKmh}, {"m/s"}, {"mph", geo::kMpsPerMph}, {"knots", 1852.0 / 3600.0}, {"mm/s", 1e-3}, {"cm/s", 1e-2}});
constexpr auto kUnitsOfDistance =
    std::to_array<Unit>({{"metres"}, {"km", 1e3}, {"feet", geo::kMetresPerFoot}, {"miles", geo::kMetresPerMile}});
constexpr auto kUnitsOfPosition = std::to_array<Unit>(
    {{"metres"}, {"decimetres", 0.1}, {"cm", 0.01}, {"mm", 1e-3}, {"feet", geo::kMetresPerFoot}, {"km", 1e3}});

// Two channels agree within this factor. It catches mph read as km/h.
constexpr double kAgreeing = 1.3;

double factor_between(double a, double b) { return a > 0.0 && b > 0.0 ? std::max(a / b, b / a) : 1e9; }

std::optional<Unit> nearest_unit(std::span<const Unit> units, double size, double tolerance = kAgreeing) {
  const Unit nearest = *std::min_element(units.begin(), units.end(), [&](const Unit& a, const Unit& b) {
    return factor_between(a.size, size) < factor_between(b.size, size);
  });
  return factor_between(nearest.size, size) < tolerance ? std::optional(nearest) : std::nullopt;
}

// How much road lies between two rows, by one channel and in its own unit.
using Measure = std::function<double(std::size_t, std::size_t)>;

// A second long, or a 300th of a file that has no times: clear of the noise, and too short to cut a corner.
using Windows = std::vector<std::pair<std::size_t, std::size_t>>;
Windows windows_over(const std::vector<std::size_t>& rows, const std::vector<double>& time_s) {
  Windows windows;
  for (std::size_t first = 0, last = 1; last < rows.size(); ++last) {
    if (time_s.empty() ? last - first > rows.size() / 300 : time_s[rows[last]] - time_s[rows[first]] >= 0.99)
      windows.emplace_back(rows[std::exchange(first, last)], rows[last]);
  }
  if (windows.empty() && rows.size() > 1) windows.emplace_back(rows.front(), rows.back());
  return windows;
}

// The usual ratio of two measures, over the windows in which the car moves. 0 when it never does.
double usual_ratio(const Windows& windows, const Measure& over, const Measure& under) {
  std::vector<std::pair<double, double>> pairs;
  std::vector<double> sizes;
  for (const auto& [from, to] : windows) {
    const double size = under(from, to);
    const double ratio = over(from, to) / size;
    if (!(size > 0.0) || !std::isfinite(ratio)) continue;
    pairs.emplace_back(size, ratio);
    sizes.push_back(size);
  }
  const double least = geo::quantile(std::move(sizes), 0.98) / 4.0;
  std::vector<double> ratios;
  for (const auto& [size, ratio] : pairs) {
    if (size >= least) ratios.push_back(ratio);
  }
  return geo::median(std::move(ratios));
}

void scale(RawChannel& channel, double unit) {
  for (double& value : channel.values) value *= unit;
  channel.unit = unit;
}

class UnitFinder {
 public:
  UnitFinder(RawLog& raw, Fixes& fixes, Log& log)
      : raw_(raw),
        fixes_(fixes),
        log_(log),
        speed_(raw[Channel::speed]),
        distance_(raw[Channel::distance]),
        time_s_(raw[Channel::time].values) {}

  void settle() {
    const bool speed_was_unstated = !speed_.unit;
    if (raw_.rate_hz && fixes_.in_metres) check_rate();
    if (!fixes_.empty() && fixes_.in_metres) {
      settle_by_fixes();
    } else {
      settle_by_each_other();
    }
    limit_speeds();
    if (!fixes_.empty() && !fixes_.in_metres) settle_positions();
    RawChannel& height = raw_[Channel::height];
    if (height.empty() && !raw_[Channel::z].empty())
      height = {std::move(raw_[Channel::z].values), raw_[Channel::x].unit};
    if (!height.empty() && !height.unit && speed_was_unstated && speed_.unit == geo::kMpsPerMph) {
      height.unit = geo::kMetresPerFoot;
      raw_.notes.emplace_back("Its heights are read as feet, since its speed is in mph.");
    }
  }

 private:
  Measure by_fixes() const {
    return [this](std::size_t from, std::size_t to) {
      const auto point = [&](std::size_t row) {
        return fixes_.points[std::lower_bound(fixes_.rows.begin(), fixes_.rows.end(), row) - fixes_.rows.begin()];
      };
      return geo::distance(point(from), point(to));
    };
  }
  Measure by_distance() const {
    return [this](std::size_t from, std::size_t to) { return distance_.values[to] - distance_.values[from]; };
  }
  Measure by_speed() const {
    return [this](std::size_t from, std::size_t to) {
      double sum = 0.0;
      double count = 0.0;
      for (std::size_t row = from; row <= to; ++row) {
        const double weight = is_missing(speed_.values[row]) ? 0.0 : (row == from || row == to ? 0.5 : 1.0);
        if (weight > 0.0) sum += weight * speed_.values[row];
        count += weight;
      }
      return sum / count * (time_s_[to] - time_s_[from]);
    };
  }

  // A rate that is known only by the logger's name may not be this file's.
  void check_rate() {
    if (speed_.empty() || !speed_.unit || fixes_.empty()) return;
    const double size = usual_ratio(windows_over(fixes_.rows, time_s_), by_fixes(), by_speed());
    if (factor_between(size, *speed_.unit) > 1.03) raw_[Channel::time].values.clear();
  }

  void take_unit(RawChannel& channel, std::string_view what, const Unit& unit, std::string_view witness) {
    if (channel.unit) {
      raw_.notes.push_back(fmt::format("Its {} is not in the unit that it states, but in {}, as its {} show.", what,
                                       unit.name, witness));
    } else if (unit.name != "km/h" && unit.name != "metres") {
      raw_.notes.push_back(fmt::format("Its {} is read as {}, as its {} show.", what, unit.name, witness));
    }
    scale(channel, unit.size);
  }

  void match_to_fixes(RawChannel& channel, std::string_view what, std::span<const Unit> units, double size) {
    const std::optional<Unit> unit = nearest_unit(units, size, channel.unit ? 1.05 : kAgreeing);
    if (channel.unit && (size == 0.0 || factor_between(size, *channel.unit) < kAgreeing)) {
      scale(channel, *channel.unit);
    } else if (unit) {
      take_unit(channel, what, *unit, "positions");
    } else {
      channel.values.clear();
      raw_.notes.push_back(fmt::format("Its {} disagrees with its positions, and is not used.", what));
    }
  }

  void settle_by_fixes() {
    const Windows windows = windows_over(fixes_.rows, time_s_);
    if (!distance_.empty())
      match_to_fixes(distance_, "distance", kUnitsOfDistance, usual_ratio(windows, by_fixes(), by_distance()));
    if (speed_.empty()) return;
    if (!time_s_.empty())
      return match_to_fixes(speed_, "speed", kUnitsOfSpeed, usual_ratio(windows, by_fixes(), by_speed()));
    if (distance_.empty()) {
      distance_.values.assign(raw_.row_count(), kMissing);
      double sum_m = distance_.values.front() = 0.0;
      for (std::size_t i = 1; i < fixes_.rows.size(); ++i)
        distance_.values[fixes_.rows[i]] = sum_m += geo::distance(fixes_.points[i - 1], fixes_.points[i]);
      distance_.values.back() = sum_m;
      log_.distance_source = Source::derived;
    }
    scale(speed_, speed_.unit ? *speed_.unit : lone_speed_unit());
  }

  void settle_by_each_other() {
    if (speed_.empty() || distance_.empty() || time_s_.empty()) {
      scale(distance_, distance_.unit.value_or(1.0));
      if (!speed_.empty()) scale(speed_, speed_.unit ? *speed_.unit : lone_speed_unit());
      return;
    }
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < raw_.row_count(); ++row) {
      if (!is_missing(distance_.values[row])) rows.push_back(row);
    }
    const double ratio = usual_ratio(windows_over(rows, time_s_), by_distance(), by_speed());
    const double speed_size = ratio * distance_.unit.value_or(1.0);
    if (factor_between(speed_size, speed_.unit.value_or(kOneKmh)) < kAgreeing) {
      scale(distance_, distance_.unit.value_or(1.0));
      scale(speed_, speed_.unit.value_or(kOneKmh));
    } else if (const auto of_speed = nearest_unit(kUnitsOfSpeed, speed_size, 1.07); of_speed && !speed_.unit) {
      scale(distance_, distance_.unit.value_or(1.0));
      take_unit(speed_, "speed", *of_speed, "distance and time");
    } else if (const auto of_distance = nearest_unit(kUnitsOfDistance, speed_.unit.value_or(0.0) / ratio, 1.07);
               of_distance && !distance_.unit) {
      take_unit(distance_, "distance", *of_distance, "speed and time");
      scale(speed_, speed_.unit.value_or(kOneKmh));
    } else {
      raw_.fail(
          "its speeds and times do not cover its distance; use km/h, metres and seconds, or name the units in the "
          "header, as in Speed (mph) and Distance (km)");
    }
  }

  // With nothing to measure it against, a speed is in km/h only if no car could do it in m/s.
  double lone_speed_unit() {
    constexpr double kFastestCarMps = 110.0;
    constexpr double kHardestBrakingMps2 = 7.0 * geo::kGravityMps2;
    const std::vector<double>& speeds = speed_.values;
    std::vector<double> known;
    std::vector<double> changes_mps2;
    for (std::size_t row = 0; row < speeds.size(); ++row) {
      if (!is_missing(speeds[row])) known.push_back(speeds[row]);
      if (row == 0 || (time_s_.empty() && distance_.empty())) continue;
      const double change =
          std::abs(speeds[row] - speeds[row - 1]) /
          (time_s_.empty() ? by_distance()(row - 1, row) / speeds[row] : time_s_[row] - time_s_[row - 1]);
      if (std::isfinite(change)) changes_mps2.push_back(change);
    }
    const bool too_fast = geo::quantile(std::move(known), 0.99) > kFastestCarMps;
    if (!too_fast && geo::quantile(std::move(changes_mps2), 0.97) < kHardestBrakingMps2) {
      raw_.fail(fmt::format(
          "is its speed in km/h, mph or m/s? No other column shows it; name the unit in the header, as in {0} (km/h), "
          "{0} (mph) or {0} (m/s)",
          speed_.header));
    }
    raw_.notes.push_back(
        fmt::format("Its speed is taken as km/h. If that is wrong, write {} (mph) in the header.", speed_.header));
    return kOneKmh;
  }

  // A phone writes -1 while it does not know its speed.
  void limit_speeds() {
    constexpr double kSensorOffsetMps = 0.25;
    for (std::size_t row = 0; row < speed_.values.size(); ++row) {
      double& speed_mps = speed_.values[row];
      if (speed_mps < -kSensorOffsetMps || speed_mps > kMaxSpeedMps) {
        if (!log_.origin) raw_.fail(row, "the speed is out of range; use 0 to 1000 km/h");
        speed_mps = kMissing;
      } else if (speed_mps < 0.0) {
        speed_mps = 0.0;
      }
    }
    if (std::all_of(speed_.values.begin(), speed_.values.end(), is_missing)) speed_.values.clear();
  }

  void settle_positions() {
    constexpr double kFastestCarMps = 110.0;
    const Windows windows = windows_over(fixes_.rows, time_s_);
    double size = 1.0;
    if (!distance_.empty() || (!speed_.empty() && !time_s_.empty())) {
      size = usual_ratio(windows, distance_.empty() ? by_speed() : by_distance(), by_fixes());
      size = nearest_unit(kUnitsOfPosition, size).value_or(Unit{"", size}).size;
    } else if (!time_s_.empty()) {
      const Measure seconds = [&](std::size_t from, std::size_t to) { return time_s_[to] - time_s_[from]; };
      if (usual_ratio(windows, by_fixes(), seconds) > kFastestCarMps) size = 0.1;
      raw_.notes.push_back(
          fmt::format("X and Y are taken as {}. If that is wrong, write X (m) or X (ft) in the header.",
                      size == 1.0 ? "metres" : "decimetres"));
    }
    if (!(size > 1e-6 && size < 1e6)) {
      fixes_ = {};
      return;
    }
    for (geo::Vec2& point : fixes_.points) point = point * size;
    raw_[Channel::x].unit = size;
  }

  RawLog& raw_;
  Fixes& fixes_;
  Log& log_;
  RawChannel& speed_;
  RawChannel& distance_;
  const std::vector<double>& time_s_;
};

}  // namespace

void settle_units(RawLog& raw, Fixes& fixes, Log& log) { UnitFinder(raw, fixes, log).settle(); }

}  // namespace ortholap::logs
