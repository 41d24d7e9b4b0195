// What a table's position columns mean.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "geo/quantile.hpp"
#include "geo/units.hpp"
#include "logs/formats/cells.hpp"
#include "logs/formats/readers.hpp"

namespace ortholap::logs {
namespace {

double usual_size(const RawChannel& channel) {
  std::vector<double> sizes;
  for (const double value : channel.values) {
    if (std::abs(value) > 0.0) sizes.push_back(std::abs(value));
  }
  return geo::median(std::move(sizes));
}

// GIS programs call the longitude X. No track is less than a metre across, so such small spans are degrees.
bool are_degrees(const RawChannel& channel, double most_deg) {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for (const double value : channel.values) {
    low = std::fmin(low, value);
    high = std::fmax(high, value);
  }
  return !channel.unit && high > low && high - low < 1.0 && std::max(-low, high) <= most_deg;
}

void drop_rows_without_fix(RawLog& raw) {
  std::vector<double>& lat = raw[Channel::latitude].values;
  std::vector<double>& lng = raw[Channel::longitude].values;
  const std::vector<double>& fixes = raw[Channel::fix].values;
  const bool tells = std::any_of(fixes.begin(), fixes.end(), [](double fix) { return fix > 0.0; });
  bool has_fix = true;
  for (std::size_t row = 0; row < raw.row_count(); ++row) {
    if (tells && !is_missing(fixes[row])) has_fix = fixes[row] != 0.0;  // GoPro states it once a second
    if (!has_fix || (lat[row] == 0.0 && lng[row] == 0.0)) lat[row] = lng[row] = kMissing;
  }
}

// How far the speed or distance column is from agreeing with the places in that unit, in the best of its own units.
double disagreement(const RawLog& raw, double unit_deg) {
  const bool by_distance = !raw[Channel::distance].empty();
  const RawChannel& other = raw[by_distance ? Channel::distance : Channel::speed];
  const RawChannel& time = raw[Channel::time];
  if (other.empty() || (!by_distance && time.empty())) return 1.0;
  std::vector<double> ratios;
  for (std::size_t row = 1; row < raw.row_count(); ++row) {
    const auto from = raw.place(row - 1);
    const auto to = raw.place(row);
    if (!from || !to) continue;
    const double stated = by_distance ? other.values[row] - other.values[row - 1]
                                      : (other.values[row] + other.values[row - 1]) / 2.0 *
                                            (time.values[row] - time.values[row - 1]) * time.unit.value_or(1.0);
    const double ratio = geo::rough_distance_m({from->lat_deg * unit_deg, from->lng_deg * unit_deg},
                                               {to->lat_deg * unit_deg, to->lng_deg * unit_deg}) /
                         stated;
    if (std::isfinite(ratio) && ratio > 0.0) ratios.push_back(ratio);
  }
  const double ratio = geo::median(std::move(ratios));
  double least = 1.0;
  for (const double unit : {1.0, 1e-3, 1e3, geo::kmh_to_mps(1.0), geo::kMpsPerMph})
    least = std::min(least, std::abs(ratio / other.unit.value_or(unit) - 1.0));
  return least;
}

// Whole numbers can be either, and both readings are usually places on Earth.
double unit_of_whole_numbers(RawLog& raw) {
  constexpr double kAgreement = 0.03;
  constexpr double kTenMillionth = 1e-7;
  const bool can_be_1e7 = geo::is_on_map(
      {usual_size(raw[Channel::latitude]) * kTenMillionth, usual_size(raw[Channel::longitude]) * kTenMillionth});
  const bool as_1e7 = can_be_1e7 && disagreement(raw, kTenMillionth) < kAgreement;
  const bool as_semicircles = !can_be_1e7 || disagreement(raw, kSemicircleDeg) < kAgreement;
  if (as_1e7 == as_semicircles) {
    raw.fail(fmt::format(
        "its positions could be semicircles or 1e-7 degrees; name the unit in the header, as in {0} (semicircles) or "
        "{0} (1e-7 deg)",
        raw[Channel::latitude].header));
  }
  raw.notes.push_back(fmt::format("Its positions are read as {}, since the other channels agree with that.",
                                  as_1e7 ? "1e-7 degrees" : "semicircles"));
  return as_1e7 ? kTenMillionth : kSemicircleDeg;
}

double position_unit_deg(RawLog& raw) {
  constexpr double kLeastWholeNumber = 1e5;
  const std::optional<double> stated =
      raw[Channel::latitude].unit ? raw[Channel::latitude].unit : raw[Channel::longitude].unit;
  const bool whole_numbers =
      std::max(usual_size(raw[Channel::latitude]), usual_size(raw[Channel::longitude])) > kLeastWholeNumber;
  // Converters turn the values into degrees and leave the column's name, or the other way round.
  if (stated && (*stated < 1.0) == whole_numbers) return *stated;
  return whole_numbers ? unit_of_whole_numbers(raw) : 1.0;
}

void bring_to_degrees(RawLog& raw, Channel channel, Channel side, double unit_deg) {
  const bool is_lat = channel == Channel::latitude;
  RawChannel& angle = raw[channel];
  for (std::size_t row = 0; row < raw.row_count(); ++row) {
    double& value = angle.values[row];
    if (std::abs(value * unit_deg) > (is_lat ? geo::kMaxLatitudeDeg : 180.0)) {
      raw.fail(
          fmt::format("line {}, column {}: {} {}", raw.file_lines[row], angle.header, value,
                      is_lat ? "is no latitude; give degrees from -85 to 85, and check that the columns are not swapped"
                             : "is no longitude; give degrees from -180 to 180"));
    }
    value *= unit_deg;
    if (!raw[side].empty() && raw[side].values[row] < 0.0) value = -std::abs(value);
  }
}

}  // namespace

void settle_places(RawLog& raw) {
  if (are_degrees(raw[Channel::x], 180.0) && are_degrees(raw[Channel::y], geo::kMaxLatitudeDeg)) {
    std::swap(raw[Channel::x], raw[Channel::longitude]);
    std::swap(raw[Channel::y], raw[Channel::latitude]);
    if (raw[Channel::height].empty()) std::swap(raw[Channel::z], raw[Channel::height]);
    raw.notes.emplace_back("X is read as the longitude, and Y as the latitude.");
  }
  if (raw[Channel::latitude].empty() || raw[Channel::longitude].empty()) return;
  drop_rows_without_fix(raw);
  const double unit_deg = position_unit_deg(raw);
  bring_to_degrees(raw, Channel::latitude, Channel::north_south, unit_deg);
  bring_to_degrees(raw, Channel::longitude, Channel::east_west, unit_deg);
}

}  // namespace ortholap::logs
