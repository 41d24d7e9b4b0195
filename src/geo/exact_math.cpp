#include "geo/exact_math.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "geo/units.hpp"

// Each function reduces its argument to a small range, where a few terms of the Taylor series reach 1e-13.
namespace ortholap::geo::exact {
namespace {

template <std::size_t N>
double polynomial(const std::array<double, N>& rising_powers, double x) {
  double sum = rising_powers[N - 1];
  for (std::size_t i = N - 1; i-- > 0;) sum = sum * x + rising_powers[i];
  return sum;
}

// sign^k / (first + k * stride)!
template <std::size_t N>
constexpr std::array<double, N> over_factorials(int first, int stride, double sign) {
  std::array<double, N> terms{};
  double term = 1.0;
  for (std::size_t k = 0; k < N; ++k) {
    double factorial = 1.0;
    for (int i = 2; i <= first + static_cast<int>(k) * stride; ++i) factorial *= i;
    terms[k] = term / factorial;
    term *= sign;
  }
  return terms;
}

// 1, 1/3, 1/5, ...: the series of atanh(x) / x in x^2, and of atan(x) / x in -x^2.
constexpr std::array<double, 9> kOddReciprocals{1.0,      1.0 / 3,  1.0 / 5,  1.0 / 7, 1.0 / 9,
                                                1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17};

// x in [0, 1]. Halving the angle twice brings it under 0.2.
double atan_of_small(double x) {
  const auto half_angle = [](double t) { return t / (1.0 + std::sqrt(1.0 + t * t)); };
  const double doublings = x < 0.19 ? 1.0 : 4.0;
  const double t = x < 0.19 ? x : half_angle(half_angle(x));
  return doublings * t * polynomial(kOddReciprocals, -t * t);
}

}  // namespace

Vec2 turn(double angle_rad) {
  static constexpr auto kCos = over_factorials<8>(0, 2, -1.0);
  static constexpr auto kSin = over_factorials<7>(1, 2, -1.0);
  const double quarters = std::abs(angle_rad) < kPi / 4.0 ? 0.0 : std::floor(angle_rad / (kPi / 2.0) + 0.5);
  const double rest = angle_rad - quarters * (kPi / 2.0);
  const Vec2 small{polynomial(kCos, rest * rest), rest * polynomial(kSin, rest * rest)};
  if (quarters == 0.0) return small;
  const double quadrant = quarters - 4.0 * std::floor(quarters / 4.0);
  if (quadrant == 1.0) return left_of(small);
  if (quadrant == 2.0) return -small;
  return quadrant == 3.0 ? right_of(small) : small;
}

double atan2(double y, double x) {
  const double across = std::abs(x);
  const double up = std::abs(y);
  if (across == 0.0 && up == 0.0) return 0.0;
  const double acute = up <= across ? atan_of_small(up / across) : kPi / 2.0 - atan_of_small(across / up);
  const double angle = x < 0.0 ? kPi - acute : acute;
  return y < 0.0 ? -angle : angle;
}

double exp(double x) {
  static constexpr auto kTerms = over_factorials<13>(0, 1, 1.0);
  if (std::isnan(x)) return x;
  const double bounded = std::clamp(x, -800.0, 800.0);  // beyond, the result is 0 or infinite anyway
  const double doublings = std::floor(bounded / std::numbers::ln2 + 0.5);
  return std::ldexp(polynomial(kTerms, bounded - doublings * std::numbers::ln2), static_cast<int>(doublings));
}

double log(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent) * std::numbers::sqrt2;
  const double t = (mantissa - 1.0) / (mantissa + 1.0);
  return 2.0 * t * polynomial(kOddReciprocals, t * t) + (exponent - 0.5) * std::numbers::ln2;
}

}  // namespace ortholap::geo::exact
