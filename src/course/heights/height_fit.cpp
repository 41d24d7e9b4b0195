#include "course/heights/height_fit.hpp"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <cmath>

#include "course/shape/polyline.hpp"
#include "geo/quantile.hpp"
#include "track/height_curve.hpp"

// The profile h minimises  integral of (h - sample)^2  +  smoothing^4 * integral of h''^2,  on even nodes.
// Knots are then added where a spline through those so far misses it most.
namespace ortholap::course {
namespace {

constexpr double kHeightNodeM = 10.0;

class HeightProfile {
 public:
  HeightProfile(std::span<const track::HeightKnot> samples, double road_m, bool closed)
      : closed_(closed),
        gaps_(std::max(4, static_cast<int>(std::round(road_m / kHeightNodeM)))),
        step_m_(road_m / gaps_),
        measured_m_(closed ? gaps_ : gaps_ + 1),
        weights_(measured_m_.size()) {
    // Each node takes the median of its samples, so that a car that stood still counts no more than one that passed.
    std::vector<std::vector<double>> heights_m(size());
    std::vector<std::vector<double>> aheads_m(size());
    for (const track::HeightKnot& sample : samples) {
      const auto node = static_cast<int>(std::lround(sample.s_m / step_m_));
      heights_m[wrapped(node)].push_back(sample.height_m);
      aheads_m[wrapped(node)].push_back(std::clamp(sample.s_m - node * step_m_, -step_m_, step_m_));
    }
    for (int i = 0; i < size(); ++i) {
      weights_[i] = heights_m[i].empty() ? 0.0 : 1.0;
      measured_m_[i] = geo::median(heights_m[i]);
      ahead_m_.push_back(geo::median(aheads_m[i]));
    }
  }

  int size() const { return static_cast<int>(measured_m_.size()); }
  double s_m(int node) const { return node * step_m_; }

  std::vector<double> smoothed(double smoothing_m) const {
    constexpr int kRounds = 3;
    constexpr double kLeastScatterM = 0.3;
    std::vector<double> weights = weights_;
    std::vector<double> targets_m = measured_m_;
    std::vector<double> heights_m;
    for (int round = 0; round < kRounds; ++round) {
      heights_m = solve(targets_m, weights, smoothing_m);
      std::vector<double> misses_m;
      for (int i = 0; i < size(); ++i) {
        targets_m[i] = measured_m_[i] - slope(heights_m, i) * ahead_m_[i];
        if (weights_[i] > 0.0) misses_m.push_back(std::abs(heights_m[i] - targets_m[i]));
      }
      const double stray_m = std::max(kLeastScatterM, 3.0 * geo::median(misses_m));
      for (int i = 0; i < size(); ++i) {
        weights[i] = weights_[i] / std::max(1.0, std::abs(heights_m[i] - targets_m[i]) / stray_m);
      }
    }
    return heights_m;
  }

  double steepest(const std::vector<double>& heights_m) const {
    double most = 0.0;
    for (int i = 0; i < size(); ++i) most = std::max(most, std::abs(slope(heights_m, i)));
    return most;
  }

 private:
  int wrapped(int node) const { return closed_ ? (node % size() + size()) % size() : std::clamp(node, 0, size() - 1); }

  double slope(const std::vector<double>& heights_m, int node) const {
    return (heights_m[wrapped(node + 1)] - heights_m[wrapped(node - 1)]) / (2.0 * step_m_);
  }

  std::vector<double> solve(const std::vector<double>& targets_m, const std::vector<double>& weights,
                            double smoothing_m) const {
    constexpr double kLevelling = 1e-6;  // keeps a road with one sample level
    const double stiffness = std::pow(smoothing_m / step_m_, 4.0);
    std::vector<Eigen::Triplet<double>> entries;
    const auto add = [&](int first, std::initializer_list<double> factors, double weight) {
      int row = first;
      for (const double a : factors) {
        int column = first;
        for (const double b : factors) entries.emplace_back(wrapped(row), wrapped(column++), weight * a * b);
        ++row;
      }
    };
    Eigen::VectorXd right(size());
    for (int i = 0; i < size(); ++i) {
      add(i, {1.0}, weights[i]);
      right[i] = weights[i] * targets_m[i];
      if (closed_ || i + 1 < size()) add(i, {1.0, -1.0}, kLevelling * stiffness);
      if (closed_ || i + 2 < size()) add(i, {1.0, -2.0, 1.0}, stiffness);
    }
    Eigen::SparseMatrix<double> matrix(size(), size());
    matrix.setFromTriplets(entries.begin(), entries.end());
    const Eigen::SimplicialLDLT<decltype(matrix), Eigen::Lower, Eigen::NaturalOrdering<int>> factors(matrix);
    const Eigen::VectorXd heights_m = factors.solve(right);
    return {heights_m.data(), heights_m.data() + heights_m.size()};
  }

  bool closed_;
  int gaps_;
  double step_m_;
  std::vector<double> measured_m_;
  std::vector<double> weights_;
  std::vector<double> ahead_m_;  // of the node, where its samples lie
};

// Each round splits every piece of the spline that misses by too much.
std::vector<track::HeightKnot> knots_through(const HeightProfile& profile, const std::vector<double>& heights_m,
                                             double road_m, bool closed, double tolerance_m) {
  std::vector<int> nodes{0, profile.size() / 2, closed ? profile.size() : profile.size() - 1};
  for (;;) {
    std::vector<track::HeightKnot> knots;
    for (const int node : nodes) {
      if (node == profile.size()) continue;
      knots.push_back({std::floor(profile.s_m(node)), std::round(heights_m[node] * 100.0) / 100.0 + 0.0});
    }
    const track::HeightCurve curve(knots, road_m, closed);
    std::vector<int> more{0};
    for (std::size_t piece = 1; piece < nodes.size(); ++piece) {
      const int from = nodes[piece - 1];
      const int to = nodes[piece];
      double worst_m = 0.0;
      for (int i = from + 1; i < to; ++i) {
        worst_m = std::max(worst_m, std::abs(curve.at(profile.s_m(i)).height_m - heights_m[i]));
      }
      if (worst_m > tolerance_m) more.push_back((from + to) / 2);
      more.push_back(to);
    }
    if (more.size() == nodes.size()) return knots;
    nodes = std::move(more);
  }
}

}  // namespace

std::vector<track::HeightKnot> fit_heights(std::span<const track::HeightKnot> samples, double road_m, bool closed,
                                           const HeightTrust& trust) {
  constexpr double kMostSmoothingM = 400.0;
  constexpr double kSmoothingGrowth = 1.3;
  if (samples.empty()) return {};
  const HeightProfile profile(samples, road_m, closed);
  double smoothing_m = trust.smoothing_m;
  std::vector<double> heights_m = profile.smoothed(smoothing_m);
  while (profile.steepest(heights_m) > trust.steepest && smoothing_m < kMostSmoothingM) {
    smoothing_m *= kSmoothingGrowth;
    heights_m = profile.smoothed(smoothing_m);
  }
  // What is still steeper than any road is no road's height.
  if (profile.steepest(heights_m) > 0.9 * track::kSteepestSlope) return {};
  return knots_through(profile, heights_m, road_m, closed, trust.tolerance_m);
}

}  // namespace ortholap::course
