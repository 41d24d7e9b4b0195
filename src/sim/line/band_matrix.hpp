#pragma once

#include <array>
#include <vector>

namespace ortholap::sim {

// A symmetric, positive definite matrix that links each unknown on a ring to the three before and the three after it.
// Stored in the order 0, n-1, 1, n-2, ..., the ring becomes a plain band of six, solved in linear time.
class BandMatrix {
 public:
  explicit BandMatrix(int size) : rows_(size + kBand), values_(size + kBand), size_(size) {}

  void clear();

  // Adds to the entry (a, b), and so to (b, a).
  void add(int a, int b, double value) {
    const int row_a = row_of(a);
    const int row_b = row_of(b);
    (row_a < row_b ? rows_[row_a][row_b - row_a] : rows_[row_b][row_a - row_b]) += value;
  }

  // Replaces the right-hand side with the solution, and spoils the matrix.
  void solve(std::vector<double>& values);

 private:
  static constexpr int kBand = 6;

  int row_of(int index) const { return 2 * index < size_ ? 2 * index : 2 * (size_ - index) - 1; }

  std::vector<std::array<double, kBand + 1>> rows_;  // from the diagonal rightwards; padded, to spare the end tests
  std::vector<double> values_;
  int size_;
};

}  // namespace ortholap::sim
