#include "sim/line/band_matrix.hpp"

#include <algorithm>

namespace ortholap::sim {

void BandMatrix::clear() { std::fill(rows_.begin(), rows_.end(), std::array<double, kBand + 1>{}); }

// Gaussian elimination, which needs no pivoting on a positive definite matrix.
void BandMatrix::solve(std::vector<double>& values) {
  for (int index = 0; index < size_; ++index) {
    values_[row_of(index)] = values[index];
  }
  for (int row = 0; row < size_; ++row) {
    const auto pivot = rows_[row];
    const double inverse = 1.0 / pivot[0];
    for (int below = 1; below <= kBand; ++below) {
      const double factor = pivot[below] * inverse;
      for (int column = below; column <= kBand; ++column) {
        rows_[row + below][column - below] -= factor * pivot[column];
      }
      values_[row + below] -= factor * values_[row];
      rows_[row][below] = factor;
    }
    values_[row] *= inverse;
  }
  for (int row = size_ - 1; row >= 0; --row) {
    for (int right = kBand; right >= 1; --right) {
      values_[row] -= rows_[row][right] * values_[row + right];
    }
  }
  for (int index = 0; index < size_; ++index) {
    values[index] = values_[row_of(index)];
  }
}

}  // namespace ortholap::sim
