#pragma once

#include <algorithm>
#include <cmath>

namespace ortholap::geo {

// A point or a vector in a local frame: x is east and y is north, in metres unless its name says otherwise.
// Everything here uses only + - * / and sqrt, which IEEE 754 makes the same on every machine.
struct Vec2 {
  double x = 0.0;
  double y = 0.0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
constexpr Vec2 operator*(double k, Vec2 a) { return a * k; }
constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
// Positive when b points to the left of a.
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr Vec2 left_of(Vec2 a) { return {-a.y, a.x}; }
constexpr Vec2 right_of(Vec2 a) { return {a.y, -a.x}; }
constexpr Vec2 mix(Vec2 a, Vec2 b, double share_of_b) { return a + (b - a) * share_of_b; }
constexpr double mix(double a, double b, double share_of_b) { return a + (b - a) * share_of_b; }
// The reverse of mix(), held between 0 and 1.
constexpr double ramp(double value, double at_zero, double at_one) {
  return std::clamp((value - at_zero) / (at_one - at_zero), 0.0, 1.0);
}
// Turns `a` anticlockwise by the angle whose cosine and sine are `turn`.
constexpr Vec2 rotated(Vec2 a, Vec2 turn) { return a * turn.x + left_of(a) * turn.y; }

inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline double distance(Vec2 a, Vec2 b) { return length(b - a); }
// North for the zero vector, so that a direction is never NaN.
inline Vec2 unit(Vec2 a) {
  const double size = length(a);
  return size > 0.0 ? a / size : Vec2{0.0, 1.0};
}

inline double rounded_to_mm(double metres) { return std::round(metres * 1000.0) / 1000.0 + 0.0; }  // + 0.0 clears -0
inline Vec2 rounded_to_mm(Vec2 a) { return {rounded_to_mm(a.x), rounded_to_mm(a.y)}; }

// The smallest upright box round some points.
struct Bounds {
  Vec2 low;
  Vec2 high;

  explicit constexpr Bounds(Vec2 first) : low(first), high(first) {}
  constexpr void add(Vec2 point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }
  constexpr Vec2 middle() const { return mix(low, high, 0.5); }
  constexpr Vec2 size() const { return high - low; }
};

struct Pose {
  Vec2 position;
  Vec2 forward{0.0, 1.0};  // unit length

  friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

inline Pose mix(const Pose& a, const Pose& b, double share_of_b) {
  return {mix(a.position, b.position, share_of_b), unit(mix(a.forward, b.forward, share_of_b))};
}

}  // namespace ortholap::geo
