#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "geo/quantile.hpp"

// Arithmetic on a channel's values.
namespace ortholap::logs {

inline double usual_step(const std::vector<double>& values) {
  std::vector<double> steps;
  steps.reserve(values.size());
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (values[i] > values[i - 1]) steps.push_back(values[i] - values[i - 1]);
  }
  return geo::median(std::move(steps));
}

// Where a value lies among two or more that never fall. Beyond the ends, the share leaves 0 to 1.
struct Between {
  std::size_t before = 0;
  double share = 0.0;

  Between(const std::vector<double>& rising, double value)
      : before(std::lower_bound(rising.begin() + 1, rising.end() - 1, value) - rising.begin() - 1) {
    const double step = rising[before + 1] - rising[before];
    share = step > 0.0 ? (value - rising[before]) / step : 0.0;
  }

  template <typename Value>
  Value extended(const std::vector<Value>& values) const {
    return values[before] + (values[before + 1] - values[before]) * share;
  }
  template <typename Value>
  Value held(const std::vector<Value>& values) const {
    return share >= 1.0 ? values[before + 1] : (share <= 0.0 ? values[before] : extended(values));
  }
};

}  // namespace ortholap::logs
