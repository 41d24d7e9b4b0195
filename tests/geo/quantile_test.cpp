#include "geo/quantile.hpp"

#include <gtest/gtest.h>

namespace ortholap::geo {
namespace {

TEST(Quantile, IsOneOfTheValuesOrZeroForNone) {
  const std::vector<double> values{4.0, 1.0, 3.0, 2.0};
  EXPECT_EQ(quantile(values, 0.0), 1.0);
  EXPECT_EQ(quantile(values, 0.25), 2.0);
  EXPECT_EQ(quantile(values, 1.0), 4.0);
  EXPECT_EQ(median(values), 3.0);
  EXPECT_EQ(median({}), 0.0);
}

}  // namespace
}  // namespace ortholap::geo
