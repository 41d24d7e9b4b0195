// A spline runs through every so-manyth point, rounded to a lattice, and each of those knots is stored as its distance
// from where the knots before it were heading. Wherever the spline strays too far, as at a crash, the middle of that
// stretch is stored too, and so on by halves.
#include "challenge/curve.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>

namespace ortholap::challenge {
namespace {

constexpr int kStrideBits = 4;
constexpr std::array<int, 1U << kStrideBits> kStrides{3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 32, 40, 48, 64, 128};
constexpr std::int64_t kFurthestKnot = std::int64_t{1} << 26U;  // thousands of kilometres; a misread one stops there

using Knot = std::array<std::int64_t, 2>;

geo::Vec2 catmull_rom(geo::Vec2 a, geo::Vec2 b, geo::Vec2 c, geo::Vec2 d, double t) {
  return b + ((c - a) + ((a * 2.0 - b * 5.0 + c * 4.0 - d) + ((b - c) * 3.0 + d - a) * t) * t) * (t / 2.0);
}

class CurveCoder {
 public:
  CurveCoder(BitCoder& coder, const Curve& wanted, double tolerance, int stride)
      : coder_(coder),
        wanted_(wanted),
        tolerance_(tolerance),
        stride_(stride),
        count_(static_cast<int>(wanted.size())) {}

  Curve code() {
    const Curve knots = code_knots();
    for (std::size_t knot = 1; knot + 2 < knots.size(); ++knot) {
      for (int i = 0; i < stride_; ++i)
        coded_.push_back(
            catmull_rom(knots[knot - 1], knots[knot], knots[knot + 1], knots[knot + 2], 1.0 * i / stride_));
    }
    coded_.push_back(knots[knots.size() - 2]);
    for (int from = 0; from + 1 < count_; from += stride_) mend(from, from + stride_);
    coded_.resize(count_);
    return coded_;
  }

 private:
  // Past its end the curve runs straight on.
  geo::Vec2 wanted_at(int index) const {
    if (index < count_) return wanted_[index];
    return wanted_.back() + (wanted_.back() - wanted_[count_ - 2]) * (index - count_ + 1.0);
  }

  Knot on_lattice(geo::Vec2 point) const {
    return {std::llround(point.x / tolerance_), std::llround(point.y / tolerance_)};
  }
  geo::Vec2 off_lattice(const Knot& knot) const { return geo::Vec2{1.0 * knot[0], 1.0 * knot[1]} * tolerance_; }

  // With one more at each end, for the spline to lean on.
  Curve code_knots() {
    Curve knots(1);
    std::array<Knot, 3> last{};  // the latest first
    std::array<NumberOdds, 3> odds;
    std::int64_t surprise = 0;
    for (int index = 0; index < count_ - 1 + stride_; index += stride_) {
      Knot knot = on_lattice(wanted_at(index));
      NumberOdds& likely = odds[surprise < 3 ? 0 : surprise < 8 ? 1 : 2];
      surprise = 0;
      for (std::size_t axis = 0; axis < knot.size(); ++axis) {
        const std::int64_t step = last[0][axis] - last[1][axis];
        const std::int64_t gain = index > 2 * stride_ ? step - (last[1][axis] - last[2][axis]) : 0;
        const std::int64_t expected = last[0][axis] + step + gain * 3 / 4;
        const std::int64_t miss = coder_.number(likely, knot[axis] - expected);
        knot[axis] = std::clamp(expected + miss, -kFurthestKnot, kFurthestKnot);
        surprise += std::abs(miss);
      }
      last = {knot, index == 0 ? knot : last[0], last[1]};
      knots.push_back(off_lattice(knot));
    }
    knots.front() = knots[1] * 2.0 - knots[2];
    knots.push_back(knots.back() * 2.0 - knots[knots.size() - 2]);
    return knots;
  }

  bool strays(int from, int to) const {
    for (int i = from + 1; i < std::min(to, count_); ++i) {
      if (geo::distance(coded_[i], wanted_[i]) > tolerance_) return true;
    }
    return false;
  }

  void mend(int from, int to) {
    if (to - from < 2) return;
    const auto scale = static_cast<std::size_t>(std::bit_width(static_cast<unsigned>(to - from)));
    if (!coder_.bit(strays_[scale], !coder_.reads() && strays(from, to))) return;
    const int middle = (from + to) / 2;
    Knot miss = coder_.reads() ? Knot{} : on_lattice(wanted_at(middle) - coded_[middle]);
    for (std::int64_t& along_axis : miss) along_axis = coder_.number(mends_, along_axis);
    for (int i = from + 1; i < to; ++i) {
      const double share = i < middle ? 1.0 * (i - from) / (middle - from) : 1.0 * (to - i) / (to - middle);
      coded_[i] += off_lattice(miss) * share;
    }
    mend(from, middle);
    mend(middle, to);
  }

  BitCoder& coder_;
  const Curve& wanted_;
  double tolerance_;
  int stride_;
  int count_;
  Curve coded_;
  std::array<Odds, std::bit_width(unsigned{kStrides.back()}) + 1> strays_;
  NumberOdds mends_;
};

std::uint32_t cheapest_stride(const Curve& curve, double tolerance) {
  std::uint32_t best = 0;
  std::size_t least_bytes = std::numeric_limits<std::size_t>::max();
  for (std::uint32_t choice = 0; choice < kStrides.size(); ++choice) {
    BitCoder trial;
    CurveCoder(trial, curve, tolerance, kStrides[choice]).code();
    if (const std::size_t bytes = trial.finished().size(); bytes < least_bytes) {
      least_bytes = bytes;
      best = choice;
    }
  }
  return best;
}

}  // namespace

Curve code_curve(BitCoder& coder, const Curve& curve, double tolerance) {
  const std::uint32_t choice = coder.bits(kStrideBits, coder.reads() ? 0 : cheapest_stride(curve, tolerance));
  return CurveCoder(coder, curve, tolerance, kStrides[choice]).code();
}

}  // namespace ortholap::challenge
