#include "geo/local_frame.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "geo/stereographic.hpp"
#include "geo/units.hpp"

namespace ortholap::geo {

namespace {

constexpr double kHomeRadiusM = 20'000.0;  // holds the largest course, at a scale error under 3 parts in a million
constexpr double kRoamRadiusM = 5'000.0;

Vec2 north_at(const LocalFrame& frame, Vec2 at) {
  constexpr double kStepDeg = 1e-4;  // 11 m: far above rounding, and short enough to be straight
  const Wpos place = frame.to_wpos(at);
  return unit(frame.to_local({place.lat_deg + kStepDeg, place.lng_deg}) -
              frame.to_local({place.lat_deg - kStepDeg, place.lng_deg}));
}

}  // namespace

LocalFrame::LocalFrame(Wpos origin) : origin_(origin) {
  if (!(std::abs(origin.lat_deg) <= 90.0 && std::abs(origin.lng_deg) <= 180.0)) {
    throw std::invalid_argument(
        fmt::format("{},{} is not a place on Earth; give the latitude first", origin.lat_deg, origin.lng_deg));
  }
  projection_ = make_stereographic(origin);
}

Vec2 LocalFrame::to_local(Wpos place) const {
  return anchor_ + rotated(projection_->forward({deg_to_rad(place.lng_deg), deg_to_rad(place.lat_deg)}), east_);
}

Wpos LocalFrame::to_wpos(Vec2 point) const {
  const Vec2 from_anchor = point - anchor_;
  const Vec2 radians = projection_->inverse({dot(from_anchor, east_), cross(east_, from_anchor)});
  return {rad_to_deg(radians.y), std::remainder(rad_to_deg(radians.x), 360.0)};
}

Vec2 LocalFrame::direction(Vec2 at, Heading heading) const {
  const double anticlockwise_rad = -deg_to_rad(heading.deg);
  return rotated(north_at(*this, at), {std::cos(anticlockwise_rad), std::sin(anticlockwise_rad)});
}

Heading LocalFrame::heading(Vec2 at, Vec2 direction) const {
  const Vec2 north = north_at(*this, at);
  // Rounded, so that due north never reads 359.9999999.
  return normalised({std::round(rad_to_deg(std::atan2(cross(direction, north), dot(direction, north))) * 1e6) / 1e6});
}

LocalFrame LocalFrame::moved_to(Vec2 anchor) const {
  LocalFrame moved(to_wpos(anchor));
  moved.anchor_ = anchor;
  moved.east_ = right_of(north_at(*this, anchor));
  return moved;
}

void RoamingFrame::follow(Vec2 car) {
  if (distance(car, home_.anchor()) < kHomeRadiusM) {
    current_ = home_;
  } else if (distance(car, current_.anchor()) > kRoamRadiusM) {
    current_ = current_.moved_to(car);
  }
}

}  // namespace ortholap::geo
