#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace ortholap::geo {

// The value that this share of them lie below; 0 for none.
inline double quantile(std::vector<double> values, double share) {
  if (values.empty()) return 0.0;
  const auto rank = std::min(static_cast<std::size_t>(share * static_cast<double>(values.size())), values.size() - 1);
  std::nth_element(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(rank), values.end());
  return values[rank];
}

// The upper one of an even count; 0 for none.
inline double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }

}  // namespace ortholap::geo
