#include "course/shape/curve_fit.hpp"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <stdexcept>

#include "course/shape/arcs.hpp"
#include "course/shape/nearness.hpp"

// Roads are built from straights and arcs: their curvature k holds steady, then changes quickly. The fit minimises
//
//     sum of weight * huber(distance from a sample / noise)       stay with the data
//   + kChangeCost * sum of |dk| / sqrt(|k|)                       change curvature seldom, least of all in fast bends
//   + kEaseCost   * integral of (dk/ds)^2                         but never in a step
//   + kWeaveCost  * integral of |k|                               and do not swing out before a corner
//
// An arc of any radius costs the same, so hairpins do not open up as they do under a smoothing spline. Each round
// moves the nodes along their normals by n, for which k becomes k + n'' + k^2 n, and treats each absolute value as a
// square weighted by its present size.
//
// A fit that lacks the room it was asked for is made again, with a steep cost on each node that is too near another
// part of the road or turns too tightly.
namespace ortholap::course {
namespace {

constexpr double kNodeStepM = 2.0;
constexpr int kFitRounds = 16;
constexpr double kTracingNoiseM = 0.5;  // what remains between two careful tracings of one circuit
constexpr double kMaxNoiseM = 1.2;      // data trusted any less would lose its hairpins
// These three are the values at which fits of separate tracings of the same circuits agree best.
constexpr double kChangeCost = 10.0;
constexpr double kEaseCost = 1.0e4;
constexpr double kWeaveCost = 6.0;
constexpr double kStraightPerM = 1.0 / 2000.0;  // a bend gentler than this is as good as straight
constexpr double kSteadyShare = 0.02;           // smaller changes of curvature from node to node count as none

constexpr const char* kNoFit =
    "no smooth road fits its points: they are too noisy or out of order; list them in driving order, or use a log from "
    "a better receiver";

// A least-squares problem in the nodes' moves, where each term joins up to four neighbours.
class NodeEquations {
 public:
  explicit NodeEquations(int nodes) : bands_(nodes), right_(Eigen::VectorXd::Zero(nodes)) {}

  // Adds weight * (sum of factors[i] * move[first + i] - target)^2.
  template <std::size_t Count>
  void add(int first, const std::array<double, Count>& factors, double target, double weight) {
    for (std::size_t i = 0; i < Count; ++i) {
      const int node = wrapped(first + static_cast<int>(i));
      right_[node] += weight * factors[i] * target;
      for (std::size_t j = i; j < Count; ++j) bands_[node][j - i] += weight * factors[i] * factors[j];
    }
  }

  Eigen::VectorXd solve() const {
    std::vector<Eigen::Triplet<double>> entries;
    for (int node = 0; node < size(); ++node) {
      for (int band = 0; band < 4; ++band) {
        const int other = wrapped(node + band);
        entries.emplace_back(std::max(node, other), std::min(node, other), bands_[node][band]);
      }
    }
    Eigen::SparseMatrix<double> matrix(size(), size());
    matrix.setFromTriplets(entries.begin(), entries.end());
    const Eigen::SimplicialLDLT<decltype(matrix), Eigen::Lower, Eigen::NaturalOrdering<int>> factors(matrix);
    if (factors.info() != Eigen::Success) throw std::invalid_argument(kNoFit);
    return factors.solve(right_);
  }

 private:
  int size() const { return static_cast<int>(bands_.size()); }
  int wrapped(int node) const { return (node + size()) % size(); }

  std::vector<std::array<double, 4>> bands_;
  Eigen::VectorXd right_;
};

void add_shape_costs(const Polyline& curve, NodeEquations& equations) {
  const double step = curve.length_m() / curve.segment_count();
  const double bend = 1.0 / (step * step);
  const int margin = curve.closed() ? 0 : 1;
  for (int i = margin; i < curve.size() - margin; ++i) {
    const double k = curve.curvature_per_m(i);
    // No k^2 here: a wider bend is longer too, and turns as far.
    equations.add<3>(i - 1, {bend, -2.0 * bend, bend}, -k, kWeaveCost * step / std::hypot(k, kStraightPerM / 5));
    if (i + 1 == curve.size() - margin && !curve.closed()) break;
    const double next = curve.curvature_per_m(i + 1);
    const double level = (std::abs(k) + std::abs(next)) / 2.0 + kStraightPerM;
    const double weight =
        kChangeCost / std::sqrt(level) / std::hypot(next - k, kSteadyShare * level) + kEaseCost / step;
    equations.add<4>(i - 1, {-bend, 3.0 * bend - k * k, next * next - 3.0 * bend, bend}, k - next, weight);
  }
}

// Lowers each value until none is more than `step` above its neighbour.
void limit_growth(std::vector<double>& values, double step, bool ring) {
  const int count = static_cast<int>(values.size());
  const auto at = [&](int i) -> double& { return values[i % count]; };
  const int steps = ring ? 2 * count : count - 1;
  for (int i = 0; i < steps; ++i) at(i + 1) = std::min(at(i + 1), at(i) + step);
  for (int i = steps; i > 0; --i) at(i - 1) = std::min(at(i - 1), at(i) + step);
}

// How far each node may move in one round. One that passed its centre of curvature would fold the curve.
std::vector<double> safe_reaches_m(const Polyline& curve) {
  constexpr double kMaxReachM = 6.0;
  std::vector<double> reaches(curve.size());
  for (int i = 0; i < curve.size(); ++i)
    reaches[i] = 0.4 / std::max(std::abs(curve.curvature_per_m(i)), 0.4 / kMaxReachM);
  limit_growth(reaches, 0.2 * kNodeStepM, curve.closed());
  return reaches;
}

// For each node, the way to another part of the road within reach. Roads may meet where they cross.
std::vector<std::optional<Vec2>> neighbouring_roads(const Polyline& curve, const std::vector<Vec2>& crossed,
                                                    double reach_m) {
  constexpr double kCrossingM = 25.0;
  std::vector<std::optional<Vec2>> ways = ways_to_other_parts(curve, reach_m);
  for (int i = 0; i < curve.size(); ++i) {
    const auto is_near = [&](Vec2 crossing) { return geo::distance(crossing, curve.point(i)) < kCrossingM; };
    if (ways[i] && std::any_of(crossed.begin(), crossed.end(), is_near)) ways[i].reset();
  }
  return ways;
}

bool has_room(const Polyline& curve, const std::vector<Vec2>& crossed, Room room) {
  for (int i = 0; i < curve.size(); ++i) {
    if (std::abs(curve.curvature_per_m(i)) * room.radius_m > 1.0) return false;
  }
  const std::vector<std::optional<Vec2>> ways = neighbouring_roads(curve, crossed, room.gap_m);
  return std::none_of(ways.begin(), ways.end(), [](const std::optional<Vec2>& way) { return way.has_value(); });
}

void add_tight_turns(const Polyline& curve, double radius_m, NodeEquations& equations) {
  constexpr double kTightCost = 3.0e6;
  const double bend = std::pow(curve.segment_count() / curve.length_m(), 2);
  for (int i = 0; i < curve.size(); ++i) {
    const double k = curve.curvature_per_m(i);
    const double tightness = std::abs(k) * radius_m;
    // One that is nearly too tight is held as it is, or it would take over what its neighbours give up.
    if (tightness > 0.85) {
      equations.add<3>(i - 1, {bend, k * k - 2.0 * bend, bend}, k / std::max(tightness, 1.0) - k,
                       tightness > 1.0 ? kTightCost : 0.1 * kTightCost);
    }
  }
}

// Each of two roads that are too near moves half of the way. Gives how far each node may move without jumping over.
std::vector<double> add_near_roads(const Polyline& curve, const std::vector<Vec2>& crossed, double gap_m,
                                   NodeEquations& equations) {
  constexpr double kNearCost = 300.0;
  constexpr double kWatchedM = 12.0;
  const std::vector<std::optional<Vec2>> ways = neighbouring_roads(curve, crossed, gap_m + kWatchedM);
  std::vector<double> reaches_m(curve.size(), kWatchedM);
  for (int i = 0; i < curve.size(); ++i) {
    const std::optional<Vec2>& way = ways[i];
    if (!way) continue;
    const double lack_m = gap_m - geo::length(*way);
    reaches_m[i] = std::max(1.5, -lack_m / 2.0);
    const double leftwards = geo::cross(geo::unit(curve.point(i + 1) - curve.point(i - 1)), geo::unit(*way));
    if (lack_m > 0.0) equations.add<1>(i, {-leftwards}, lack_m / 2.0, kNearCost);
  }
  limit_growth(reaches_m, 0.2 * kNodeStepM, curve.closed());
  return reaches_m;
}

class CurveFit {
 public:
  // Blurring eats a tight hairpin back along its legs, so a fit that will open its turns by force needs less of it.
  CurveFit(const Polyline& tracing, double noise_m, bool opens_turns = false)
      : samples_(samples_along_arcs(tracing)),
        noise_m_(std::clamp(noise_m, kTracingNoiseM, kMaxNoiseM)),
        kink_rad_(kNodeStepM / (opens_turns ? 1.8 : 3.5)),  // no kart turns on less than 3.5 m
        curve_(path_through(samples_, tracing.closed())) {
    double s_m = 0.0;
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      if (i > 0) s_m += geo::distance(samples_[i - 1].position, samples_[i].position);
      sample_s_m_.push_back(s_m);
    }
    curve_ = carried_to(curve_.resampled(kNodeStepM));
    // Normals mean nothing at a kink, so the first guess is blurred: further, the noisier the data.
    const int passes = static_cast<int>((opens_turns ? 2.0 : 8.0) * noise_m_ / kTracingNoiseM);
    for (int pass = 0; pass < passes; ++pass) blur([](int) { return true; });
    respace();
    open_kinks();
  }

  void improve(Room room = {}, const std::vector<Vec2>& crossed = {}) {
    constexpr double kDamping = 1e-5;  // keeps a node with no sample near it from drifting
    NodeEquations equations(curve_.size());
    for (int i = 0; i < curve_.size(); ++i) equations.add<1>(i, {1.0}, 0.0, kDamping);
    constexpr double kHeldTimes = 6.0;  // a turn that is forced open would otherwise go on swelling
    add_samples(room.radius_m > 0.0 ? kHeldTimes : 1.0, equations);
    add_shape_costs(curve_, equations);
    add_tight_turns(curve_, room.radius_m, equations);
    std::vector<double> reaches_m = safe_reaches_m(curve_);
    if (room.gap_m > 0.0) {
      const std::vector<double> clear_m = add_near_roads(curve_, crossed, room.gap_m, equations);
      for (int i = 0; i < curve_.size(); ++i) reaches_m[i] = std::min(reaches_m[i], clear_m[i]);
    }
    const Eigen::VectorXd moves = equations.solve();
    std::vector<Vec2> moved;
    for (int i = 0; i < curve_.size(); ++i) {
      const Vec2 left = geo::left_of(geo::unit(curve_.point(i + 1) - curve_.point(i - 1)));
      moved.push_back(curve_.point(i) + left * std::clamp(moves[i], -reaches_m[i], reaches_m[i]));
    }
    move_nodes(std::move(moved));
    respace();
    open_kinks();
  }

  // The share of the samples that the curve has left far behind.
  double abandoned_share() const {
    constexpr double kFarM = 15.0;
    double abandoned = 0.0;
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      if (geo::distance(curve_.at(sample_s_m_[i]), samples_[i].position) > kFarM) ++abandoned;
    }
    return abandoned / static_cast<double>(samples_.size());
  }

  const Polyline& curve() const { return curve_; }

 private:
  void add_samples(double trust, NodeEquations& equations) {
    constexpr double kSearchM = 6.0;  // less than the way round any hairpin
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      const Foot foot = curve_.nearest(samples_[i].position, sample_s_m_[i] - kSearchM, sample_s_m_[i] + kSearchM);
      sample_s_m_[i] = foot.s_m;
      const double index = curve_.index_at(foot.s_m);
      const int node = std::min(static_cast<int>(index), curve_.segment_count() - 1);
      const double huber = 1.0 / std::max(1.0, foot.distance_m / (2.0 * noise_m_));
      equations.add<2>(node, {node + 1 - index, index - node}, foot.offset_m,
                       trust * samples_[i].weight * huber / (noise_m_ * noise_m_));
    }
  }

  // Moves the chosen nodes halfway to the middle of their neighbours. False when there are none.
  template <typename Chosen>
  bool blur(const Chosen& chosen) {
    std::vector<Vec2> points = curve_.points();
    const int margin = curve_.closed() ? 0 : 1;
    for (int i = margin; i < curve_.size() - margin; ++i) {
      if (chosen(i)) points[i] = (curve_.point(i - 1) + curve_.point(i) * 2.0 + curve_.point(i + 1)) / 4.0;
    }
    if (points == curve_.points()) return false;
    move_nodes(std::move(points));
    return true;
  }

  // The equations hold only while the curve turns little from node to node.
  void open_kinks() {
    constexpr int kMaxPasses = 30;
    const auto is_at_kink = [&](int i) {
      return std::max({std::abs(curve_.turn_rad(i - 1)), std::abs(curve_.turn_rad(i)),
                       std::abs(curve_.turn_rad(i + 1))}) > kink_rad_;
    };
    for (int pass = 0; pass < kMaxPasses && blur(is_at_kink); ++pass) respace();
  }

  // Each sample keeps its place among the nodes, so that it never jumps to another part of the road.
  void move_nodes(std::vector<Vec2> points) {
    Polyline moved(std::move(points), curve_.closed());
    for (double& s_m : sample_s_m_) {
      const double index = curve_.index_at(s_m);
      const int node = std::min(static_cast<int>(index), moved.segment_count() - 1);
      s_m = geo::mix(moved.s_of(node), moved.s_of(node + 1), index - node);
    }
    curve_ = std::move(moved);
  }

  Polyline carried_to(Polyline same_shape) {
    for (double& s_m : sample_s_m_) s_m *= same_shape.length_m() / curve_.length_m();
    return same_shape;
  }

  void respace() { curve_ = carried_to(curve_.resampled_smoothly(kNodeStepM)); }

  std::vector<Sample> samples_;
  std::vector<double> sample_s_m_;
  double noise_m_;
  double kink_rad_;
  Polyline curve_;
};

// The gap that a spline may span at each node. It changes slowly, because a spline rings where its gaps do not.
std::vector<double> spline_gaps_m(const Polyline& curve) {
  constexpr double kTurnInGapRad = 0.14;
  constexpr double kMinGapM = 3.0;
  constexpr double kMaxGapM = 40.0;
  constexpr double kGrowthPerM = 0.3;
  const int count = curve.size();
  std::vector<double> gaps(count);
  for (int i = 0; i < count; ++i) {
    gaps[i] =
        std::max(kMinGapM, kTurnInGapRad / std::max(std::abs(curve.curvature_per_m(i)), kTurnInGapRad / kMaxGapM));
  }
  limit_growth(gaps, kGrowthPerM * curve.length_m() / count, curve.closed());
  return gaps;
}

}  // namespace

Polyline fit_curve(const Polyline& tracing, double noise_m, Room room) {
  constexpr double kMaxAbandonedShare = 0.05;
  CurveFit fit(tracing, noise_m);
  for (int round = 0; round < kFitRounds; ++round) fit.improve();
  if (room.gap_m > 0.0 || room.radius_m > 0.0) {
    constexpr int kMostCrossings = 64;
    constexpr double kToSpare = 1.04;  // a cost never quite bars anything
    CurveFit roomy(tracing, noise_m, true);
    const std::vector<Vec2> crossed = crossings(roomy.curve(), kMostCrossings);
    if (!has_room(fit.curve(), crossed, room)) {
      // A hairpin between two roads must open with them.
      const Room aim{room.gap_m * kToSpare, std::max(room.radius_m * kToSpare, 0.6 * room.gap_m)};
      for (int round = 0; round < kFitRounds; ++round) roomy.improve(aim, crossed);
      // A node that has just enough room is free to lose it, so the rounds end on one that leaves all with enough.
      for (int round = 0; round < kFitRounds && !has_room(roomy.curve(), crossed, room); ++round)
        roomy.improve(aim, crossed);
      if (roomy.abandoned_share() <= kMaxAbandonedShare) return roomy.curve();
    }
  }
  if (fit.abandoned_share() > kMaxAbandonedShare) throw std::invalid_argument(kNoFit);
  return fit.curve();
}

std::vector<Vec2> spline_points(const Polyline& curve, double start_s_m) {
  const std::vector<double> gaps = spline_gaps_m(curve);
  // How many points are due by each step along the curve.
  const int steps = curve.segment_count();
  const double step_m = curve.length_m() / steps;
  std::vector<double> due{0.0};
  for (int i = 0; i < steps; ++i) {
    const auto node = static_cast<std::size_t>(curve.index_at(start_s_m + (i + 0.5) * step_m));
    due.push_back(due.back() + step_m / gaps[node % gaps.size()]);
  }
  const int count = static_cast<int>(std::ceil(due.back()));
  std::vector<Vec2> points;
  for (int i = 0; i < count; ++i) {
    const double turn = due.back() * i / count;
    const auto after = std::upper_bound(due.begin(), due.end(), turn);
    const double step = static_cast<double>(after - due.begin() - 1) + (turn - after[-1]) / (*after - after[-1]);
    points.push_back(curve.smoothly_at(start_s_m + step * step_m));
  }
  if (!curve.closed()) points.push_back(curve.points().back());
  return points;
}

}  // namespace ortholap::course
