// The curve is cut into pieces wherever it jumps or kinks, as when a car is put back on the track. Through every
// so-manyth point of a piece, rounded to a lattice, runs a spline, and each of those knots is stored as its distance
// from where the knots before it were heading. Wherever the spline strays too far, the middle of that stretch is stored
// too, and so on by halves.
#include "challenge/curve.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>

namespace ortholap::challenge {
namespace {

constexpr int kStrideBits = 4;
constexpr std::array<int, 1U << kStrideBits> kStrides{3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 32, 40, 48, 64, 128};
constexpr std::int64_t kFurthestKnot = std::int64_t{1} << 26U;  // thousands of kilometres; a misread one stops there
constexpr int kMostPieces = 500;               // more than fit a link, and few enough to read a forged one quickly
constexpr double kLatticePerTolerance = 1.25;  // below the root of two, so every knot is near enough
constexpr double kLeastKink = 0.5;             // from one point to the next; a turn at 5 g makes 0.12 m

using Knot = std::array<std::int64_t, 2>;
using Piece = std::span<const geo::Vec2>;

geo::Vec2 catmull_rom(geo::Vec2 a, geo::Vec2 b, geo::Vec2 c, geo::Vec2 d, double t) {
  return b + ((c - a) + ((a * 2.0 - b * 5.0 + c * 4.0 - d) + ((b - c) * 3.0 + d - a) * t) * t) * (t / 2.0);
}

// Past its end a piece runs straight on.
geo::Vec2 point_of(Piece piece, int index) {
  const int last = static_cast<int>(piece.size()) - 1;
  if (index <= last) return piece[index];
  return piece[last] + (piece[last] - piece[std::max(last - 1, 0)]) * (1.0 * (index - last));
}

class CurveCoder {
 public:
  CurveCoder(BitCoder& coder, double tolerance, int stride)
      : coder_(coder), tolerance_(tolerance), lattice_(kLatticePerTolerance * tolerance), stride_(stride) {}

  Curve code(const Curve& wanted) {
    Curve coded;
    for (int pieces = 1; coded.size() < wanted.size(); ++pieces) {
      const Piece rest = Piece(wanted).subspan(coded.size());
      const std::int64_t length = pieces < kMostPieces ? coder_.number(lengths_, smooth_length(rest)) : 0;
      const Piece piece = length > 0 && length < std::ssize(rest) ? rest.first(static_cast<std::size_t>(length)) : rest;
      const Curve spline = code_piece(piece, coded.empty() ? geo::Vec2{} : coded.back());
      coded.insert(coded.end(), spline.begin(), spline.begin() + std::ssize(piece));
    }
    return coded;
  }

 private:
  // 0 when it is smooth to its end.
  std::int64_t smooth_length(Piece rest) const {
    for (std::size_t i = 2; i < rest.size() && !coder_.reads(); ++i) {
      if (geo::distance(rest[i], rest[i - 1] * 2.0 - rest[i - 2]) > std::max(kLeastKink, tolerance_))
        return static_cast<std::int64_t>(i);
    }
    return 0;
  }

  Knot on_lattice(geo::Vec2 point) const {
    return {std::llround(point.x / lattice_), std::llround(point.y / lattice_)};
  }
  geo::Vec2 off_lattice(const Knot& knot) const { return geo::Vec2{1.0 * knot[0], 1.0 * knot[1]} * lattice_; }

  // It runs on to its last knot.
  Curve code_piece(Piece piece, geo::Vec2 near) {
    const Curve knots = code_knots(piece, near);
    Curve spline;
    spline.reserve(knots.size() * stride_);
    for (std::size_t knot = 1; knot + 2 < knots.size(); ++knot) {
      for (int i = 0; i < stride_; ++i)
        spline.push_back(
            catmull_rom(knots[knot - 1], knots[knot], knots[knot + 1], knots[knot + 2], 1.0 * i / stride_));
    }
    spline.push_back(knots[knots.size() - 2]);
    for (int from = 0; from + 1 < std::ssize(piece); from += stride_) mend(piece, spline, from, from + stride_);
    return spline;
  }

  // With one more at each end, for the spline to lean on. Only whole numbers decide what is read next.
  Curve code_knots(Piece piece, geo::Vec2 near) {
    Curve knots(1);
    std::array<Knot, 3> last{};  // the latest first
    last.fill(on_lattice(near));
    std::int64_t surprise = 0;
    for (int index = 0; index <= stride_ || index < std::ssize(piece) - 1 + stride_; index += stride_) {
      Knot knot = on_lattice(point_of(piece, index));
      NumberOdds& likely = index <= stride_ ? starts_ : misses_[surprise < 3 ? 0 : surprise < 8 ? 1 : 2];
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

  bool strays(Piece piece, const Curve& spline, int from, int to) const {
    for (int i = from + 1; i < to && i < std::ssize(piece); ++i) {
      const geo::Vec2 miss = spline[i] - piece[i];
      if (dot(miss, miss) > tolerance_ * tolerance_) return true;
    }
    return false;
  }

  void mend(Piece piece, Curve& spline, int from, int to) {
    if (to - from < 2) return;
    const auto scale = static_cast<std::size_t>(std::bit_width(static_cast<unsigned>(to - from)));
    if (!coder_.bit(strays_[scale], !coder_.reads() && strays(piece, spline, from, to))) return;
    const int middle = (from + to) / 2;
    Knot miss = coder_.reads() ? Knot{} : on_lattice(point_of(piece, middle) - spline[middle]);
    for (std::int64_t& along_axis : miss) along_axis = coder_.number(mends_, along_axis);
    for (int i = from + 1; i < to; ++i) {
      const double share = i < middle ? 1.0 * (i - from) / (middle - from) : 1.0 * (to - i) / (to - middle);
      spline[i] += off_lattice(miss) * share;
    }
    mend(piece, spline, from, middle);
    mend(piece, spline, middle, to);
  }

  BitCoder& coder_;
  double tolerance_;
  double lattice_;
  int stride_;
  NumberOdds lengths_;
  NumberOdds starts_;
  std::array<NumberOdds, 3> misses_;  // after a small miss, a middling one and a large one
  std::array<Odds, std::bit_width(unsigned{kStrides.back()}) + 1> strays_;
  NumberOdds mends_;
};

// The cost falls and then rises with the stride, so a search by halves comes near the best.
std::uint32_t cheapest_stride(const Curve& curve, double tolerance) {
  std::array<std::size_t, kStrides.size()> bytes{};
  const auto cost = [&](std::uint32_t choice) {
    if (bytes[choice] == 0) {
      BitCoder trial;
      CurveCoder(trial, tolerance, kStrides[choice]).code(curve);
      bytes[choice] = trial.finished().size();
    }
    return bytes[choice];
  };
  std::uint32_t best = kStrides.size() / 2;
  for (std::uint32_t step = best / 2; step > 0; step /= 2) {
    for (const std::uint32_t other : {best - step, best + step}) best = cost(other) < cost(best) ? other : best;
  }
  return best;
}

}  // namespace

Curve code_curve(BitCoder& coder, const Curve& curve, double tolerance) {
  const std::uint32_t choice = coder.bits(kStrideBits, coder.reads() ? 0 : cheapest_stride(curve, tolerance));
  return CurveCoder(coder, tolerance, kStrides[choice]).code(curve);
}

}  // namespace ortholap::challenge
