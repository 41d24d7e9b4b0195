#include "geo/exact_math.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace ortholap::geo {
namespace {

TEST(ExactMath, AgreesWithLibm) {
  for (int step = -3000; step <= 3000; ++step) {
    const double x = step * 0.00731;
    EXPECT_NEAR(exact::sin(x), std::sin(x), 1e-12);
    EXPECT_NEAR(exact::cos(x), std::cos(x), 1e-12);
    EXPECT_NEAR(exact::atan2(3.0 * std::sin(x), std::cos(x)), std::atan2(3.0 * std::sin(x), std::cos(x)), 1e-12);
    EXPECT_NEAR(exact::exp(x) / std::exp(x), 1.0, 1e-12);
    EXPECT_NEAR(exact::log(std::exp(x)), x, 1e-12);
  }
  EXPECT_EQ(exact::atan2(0.0, 0.0), 0.0);
}

}  // namespace
}  // namespace ortholap::geo
