#include "geo/crs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <complex>
#include <stdexcept>

#include "platform/browser/geo/wgs84.hpp"

// Without PROJ's database: degrees, Web Mercator and UTM, on the datums that PROJ too takes for WGS 84.
namespace ortholap::geo {
namespace {

constexpr std::array kDegreeCodes{4326, 4979, 4258, 4269, 4283, 4612, 6668, 7844};
constexpr int kWebMercatorCode = 3857;

struct UtmSeries {
  int code_of_zone_0;
  int first_zone;
  int last_zone;
  double false_north_m;
};

constexpr std::array<UtmSeries, 3> kUtmSeries{{{32600, 1, 60, 0.0}, {32700, 1, 60, 1e7}, {25800, 28, 37, 0.0}}};

// Krüger's series to the third order, which is good to a millimetre.
Wpos from_utm(int zone, double east_m, double north_m) {
  constexpr double kScale = 0.9996;
  constexpr double kFalseEastM = 500'000.0;
  constexpr double n = wgs84::kFlattening / (2.0 - wgs84::kFlattening);
  constexpr double kMetresPerRad = kScale * wgs84::kRadiusM / (1.0 + n) * (1.0 + n * n / 4.0 + n * n * n * n / 64.0);
  constexpr std::array kTerms{n / 2.0 - 2.0 * n * n / 3.0 + 37.0 * n * n * n / 96.0, n * n / 48.0 + n * n * n / 15.0,
                              17.0 * n * n * n / 480.0};
  const std::complex<double> grid(north_m / kMetresPerRad, (east_m - kFalseEastM) / kMetresPerRad);
  std::complex<double> sphere = grid;
  for (std::size_t i = 0; i < kTerms.size(); ++i) sphere -= kTerms[i] * std::sin(2.0 * (i + 1.0) * grid);
  const double isometric = std::atanh(std::sin(sphere.real()) / std::cosh(sphere.imag()));
  const double lng_deg = 6.0 * zone - 183.0 + rad_to_deg(std::atan2(std::sinh(sphere.imag()), std::cos(sphere.real())));
  return {rad_to_deg(wgs84::latitude_of_isometric(isometric)), std::remainder(lng_deg, 360.0)};
}

}  // namespace

struct Crs::Operation {
  enum class Kind { degrees, web_mercator, utm } kind = Kind::degrees;
  int zone = 0;
  double false_north_m = 0.0;
};

Crs::Crs(int epsg_code) : operation_(std::make_shared<Operation>()) {
  if (std::ranges::count(kDegreeCodes, epsg_code) > 0) return;
  if (epsg_code == kWebMercatorCode) {
    operation_->kind = Operation::Kind::web_mercator;
    return;
  }
  for (const UtmSeries& series : kUtmSeries) {
    const int zone = epsg_code - series.code_of_zone_0;
    if (zone < series.first_zone || zone > series.last_zone) continue;
    *operation_ = {Operation::Kind::utm, zone, series.false_north_m};
    return;
  }
  throw std::invalid_argument(
      fmt::format("the game in a browser does not know EPSG:{}; export the layer in EPSG:4326, or use the desktop game",
                  epsg_code));
}

bool Crs::projected() const { return operation_->kind != Operation::Kind::degrees; }

Wpos Crs::to_wpos(double east, double north) const {
  if (!projected()) return {north, east};
  if (operation_->kind == Operation::Kind::utm)
    return from_utm(operation_->zone, east, north - operation_->false_north_m);
  return {rad_to_deg(std::atan(std::sinh(north / wgs84::kRadiusM))),
          std::remainder(rad_to_deg(east / wgs84::kRadiusM), 360.0)};
}

}  // namespace ortholap::geo
