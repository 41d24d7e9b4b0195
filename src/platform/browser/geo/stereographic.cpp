#include "geo/stereographic.hpp"

#include <fmt/format.h>

#include <cmath>
#include <string>

#include "platform/browser/geo/wgs84.hpp"

namespace ortholap::geo {
namespace {

// Gauss's conformal sphere that best fits at the origin, and then the sphere's stereographic projection:
//   sphere's longitude = n (longitude - origin's),  sphere's isometric latitude = n (isometric latitude) + shift
class DoubleStereographic final : public Stereographic {
 public:
  explicit DoubleStereographic(Wpos origin) : origin_lng_rad_(deg_to_rad(as_proj_is_told(origin.lng_deg))) {
    const double lat_rad = deg_to_rad(as_proj_is_told(origin.lat_deg));
    const double e2 = wgs84::kEccentricitySquared;
    const double sine = std::sin(lat_rad);
    diameter_m_ = 2.0 * wgs84::kRadiusM * std::sqrt(1.0 - e2) / (1.0 - e2 * sine * sine);
    n_ = std::sqrt(1.0 + e2 * std::pow(std::cos(lat_rad), 4) / (1.0 - e2));
    const double sphere_lat_rad = std::asin(sine / n_);
    sin_origin_ = std::sin(sphere_lat_rad);
    cos_origin_ = std::cos(sphere_lat_rad);
    shift_ = std::asinh(std::tan(sphere_lat_rad)) - n_ * wgs84::isometric_latitude(lat_rad);
  }

  Vec2 forward(Vec2 radians) const override {
    if (std::abs(radians.y) > kPi / 2.0) return {HUGE_VAL, HUGE_VAL};
    const double lng_rad = n_ * std::remainder(radians.x - origin_lng_rad_, 2.0 * kPi);
    const double isometric = n_ * wgs84::isometric_latitude(radians.y) + shift_;
    const double sine = std::tanh(isometric);
    const double cosine = 1.0 / std::cosh(isometric);
    const double outward = cosine * std::cos(lng_rad);
    const double scale_m = diameter_m_ / (1.0 + sin_origin_ * sine + cos_origin_ * outward);
    return {scale_m * cosine * std::sin(lng_rad), scale_m * (cos_origin_ * sine - sin_origin_ * outward)};
  }

  Vec2 inverse(Vec2 metres) const override {
    const Vec2 flat{metres.x / diameter_m_, metres.y / diameter_m_};
    // The point on the sphere, unscaled: east, towards the pole, and outward in the origin's meridian.
    const double up = 1.0 - dot(flat, flat);
    const double east = 2.0 * flat.x;
    const double poleward = sin_origin_ * up + cos_origin_ * 2.0 * flat.y;
    const double outward = cos_origin_ * up - sin_origin_ * 2.0 * flat.y;
    const double isometric = std::asinh(poleward / std::hypot(east, outward));
    return {std::remainder(origin_lng_rad_ + std::atan2(east, outward) / n_, 2.0 * kPi),
            wgs84::latitude_of_isometric((isometric - shift_) / n_)};
  }

 private:
  static double as_proj_is_told(double deg) { return std::stod(fmt::format("{:.12f}", deg)); }

  double origin_lng_rad_;
  double diameter_m_;
  double n_;
  double sin_origin_;
  double cos_origin_;
  double shift_;
};

}  // namespace

std::shared_ptr<const Stereographic> make_stereographic(Wpos origin) {
  return std::make_shared<const DoubleStereographic>(origin);
}

}  // namespace ortholap::geo
