// Both lines minimise, over the offsets within the corridor,
//
//   sum of  bend weight * curvature^2  +  twist weight * (change of curvature)^2  +  step weight * step length
//
// by Gauss-Newton steps of a primal-dual interior point method, each of which is one banded solve. Even weights give
// the line of least curvature. For lap time, the weights are drawn step by step towards those that give this sum the
// same gradient as the lap time has, so where the steps come to rest the lap time is at a minimum too.

#include "sim/line/racing_line.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/line/band_matrix.hpp"
#include "sim/line/speed_profile.hpp"

namespace ortholap::sim {
namespace {

constexpr int kCurvatureSteps = 14;
constexpr int kRefinements = 12;
constexpr int kStepsPerRefinement = 2;
constexpr int kSettlingSteps = 4;

constexpr double kEvenWeightSm = 8.0;       // makes the sum about the seconds that bends cost a lap
constexpr double kLeastWeightShare = 0.05;  // of the even weight; keeps the line calm where bends cost nothing
constexpr double kWeightBlend = 0.22;       // share of the new weights at each refinement; more makes the apexes hop
constexpr double kWeightBlurS = 0.15;       // spreads the cost that falls on a corner's slowest point
constexpr double kSteeringS = 0.4;          // about the quickest that a driver changes lock
constexpr double kEvenTwistShare = 0.5;     // of the even weight; slows the change of lock between two bends too
constexpr double kGentleBendMps2 = 3.0;     // below this, a bend's cost is taken as growing with its square

// The barrier's height at each edge, in seconds for each station.
constexpr double kFirstBarrierS = 3e-3;
constexpr double kRefiningBarrierS = 1e-5;
constexpr double kLastBarrierS = 1e-6;
constexpr double kBarrierDecay = 0.55;
constexpr double kMostOfGap = 0.99;  // share of the way to an edge that one step may go

struct Weights {
  double bend = 0.0;
  double step = 0.0;
  double twist = 0.0;
};

// How the curvature at a point changes as the point before, the point itself and the one after move left.
using BendSlopes = std::array<double, 3>;

// How hard each edge pushes the line: the dual variables.
struct Pushes {
  double right = 0.0;
  double left = 0.0;
};

class LineSolver {
 public:
  // The method must start inside the corridor: from the centreline where that is, and else from the corridor's middle.
  LineSolver(const track::Track& track, const std::vector<OffsetRange>& corridor)
      : track_(track),
        corridor_(corridor),
        path_{std::vector<PathPoint>(corridor.size()), track.closed()},
        weights_(corridor.size()),
        moves_m_(corridor.size()),
        matrix_(path_.size()) {
    const bool holds_centreline = std::all_of(corridor.begin(), corridor.end(), [](const OffsetRange& span) {
      return span.right_m < 0.0 && span.left_m > 0.0;
    });
    for (int index = 0; index < path_.size(); ++index) {
      if (!holds_centreline) path_.points[index].offset_m = (corridor[index].right_m + corridor[index].left_m) / 2.0;
      pushes_.push_back({barrier_s_ / right_gap_m(index), barrier_s_ / left_gap_m(index)});
    }
    lay_out(path_, track);
  }

  void minimise_curvature() {
    for (int count = 0; count < kCurvatureSteps; ++count) {
      for (int index = 0; index < path_.size(); ++index) {
        const PathPoint& point = path_.points[index];
        weights_[index] = {kEvenWeightSm * point.step_m, kEvenWeightSm * point.curvature_per_m * point.curvature_per_m};
      }
      step(kRefiningBarrierS);
    }
  }

  void weigh_by_time(const SpeedProfile& profile, const std::vector<TimeCost>& costs) {
    std::vector<double> bend(costs.size());
    for (int index = 0; index < path_.size(); ++index) {
      const double bend_per_m = std::abs(path_.points[index].curvature_per_m);
      const double gentle_per_m = kGentleBendMps2 / profile.speed2[index];
      bend[index] = std::max(costs[index].of_curvature_sm, 0.0) / (2.0 * std::max(bend_per_m, gentle_per_m));
    }
    blur(bend, profile);
    const double even = kEvenWeightSm * track_.spacing_m();
    for (int index = 0; index < path_.size(); ++index) {
      Weights& weights = weights_[index];
      weights.bend = geo::mix(weights.bend, bend[index] + kLeastWeightShare * even, kWeightBlend);
      weights.step = geo::mix(weights.step, std::max(costs[index].of_step_spm, 0.0), kWeightBlend);
      const double steering_steps = kSteeringS / track_.spacing_m();
      weights.twist = (weights.bend + kEvenTwistShare * even) * steering_steps * steering_steps * profile.speed2[index];
    }
  }

  void step(double least_barrier_s) {
    matrix_.clear();
    std::fill(moves_m_.begin(), moves_m_.end(), 0.0);
    for (int index = 0; index < path_.size(); ++index) add_edges(index);
    const int steps = path_.closed ? path_.size() : path_.size() - 1;
    for (int index = 0; index < steps; ++index) add_step(index);
    add_bends();
    matrix_.solve(moves_m_);
    move();
    lay_out(path_, track_);
    barrier_s_ = std::max(barrier_s_ * kBarrierDecay, least_barrier_s);
  }

  // Lowers the barrier, so that the line comes right up to the edges.
  void settle() {
    for (int count = 0; count < kSettlingSteps; ++count) step(kLastBarrierS);
  }

  const Path& surveyed(const CarSpec& car) {
    survey(path_, track_, car);
    return path_;
  }

 private:
  geo::Vec2 road_at(int index) const { return track_.stations()[index].forward; }
  double right_gap_m(int index) const { return path_.points[index].offset_m - corridor_[index].right_m; }
  double left_gap_m(int index) const { return corridor_[index].left_m - path_.points[index].offset_m; }

  void add_edges(int index) {
    const double per_right_m = 1.0 / right_gap_m(index);
    const double per_left_m = 1.0 / left_gap_m(index);
    moves_m_[index] += barrier_s_ * (per_right_m - per_left_m);
    matrix_.add(index, index, pushes_[index].right * per_right_m + pushes_[index].left * per_left_m);
  }

  void add_step(int index) {
    const int next = path_.after(index);
    const PathPoint& point = path_.points[index];
    const double weight = weights_[index].step;
    moves_m_[index] += weight * cross(road_at(index), point.onward);
    moves_m_[next] -= weight * cross(road_at(next), point.onward);
    const double stiffness = weight / point.step_m;
    matrix_.add(index, index, stiffness);
    matrix_.add(next, next, stiffness);
    matrix_.add(index, next, -stiffness);
  }

  // Curvature is the turn between two steps over their mean length; moving a point changes both.
  BendSlopes bend_slopes(int index) const {
    const std::array<int, 3> at{path_.before(index), index, path_.after(index)};
    const PathPoint& in = path_.points[at[0]];
    const PathPoint& out = path_.points[index];
    const double curvature = out.curvature_per_m;
    const double per_mean_m = 2.0 / (in.step_m + out.step_m);
    const auto by_far_end = [&](const PathPoint& step, double sign, int station) {
      const geo::Vec2 road = road_at(station);
      return (dot(road, step.onward) / step.step_m - 0.5 * sign * curvature * cross(road, step.onward)) * per_mean_m;
    };
    return {by_far_end(in, -1.0, at[0]), -by_far_end(in, -1.0, index) - by_far_end(out, 1.0, index),
            by_far_end(out, 1.0, at[2])};
  }

  // Adds weight * value^2, for a value with those slopes by the offsets from `first` on.
  template <std::size_t kCount>
  void add_square(int first, const std::array<double, kCount>& slopes, double value, double weight) {
    std::array<int, kCount> at{first};
    for (std::size_t a = 1; a < kCount; ++a) at[a] = path_.after(at[a - 1]);
    for (std::size_t a = 0; a < kCount; ++a) {
      const double weighted = 2.0 * weight * slopes[a];
      moves_m_[at[a]] -= weighted * value;
      for (std::size_t b = a; b < kCount; ++b) matrix_.add(at[a], at[b], weighted * slopes[b]);
    }
  }

  // The ends of a stage have no curvature.
  void add_bends() {
    const int first = path_.closed ? 0 : 1;
    BendSlopes here = bend_slopes(first);
    for (int index = first; index < path_.size() - first; ++index) {
      const double curvature = path_.points[index].curvature_per_m;
      const Weights& weights = weights_[index];
      add_square(path_.before(index), here, curvature, weights.bend);
      // The second derivative that Gauss-Newton drops, for a bend that moves as a whole. Without it hairpins overshoot.
      matrix_.add(index, index, 4.0 * weights.bend * curvature * curvature * curvature * curvature);
      if (!path_.closed && index + 2 == path_.size()) break;

      const BendSlopes next = bend_slopes(path_.after(index));
      add_square(path_.before(index), std::array{-here[0], next[0] - here[1], next[1] - here[2], next[2]},
                 path_.points[path_.after(index)].curvature_per_m - curvature, weights.twist);
      here = next;
    }
  }

  // Goes as far along the solution as keeps every point inside. Each push has a step length of its own.
  void move() {
    double share = 1.0;
    for (int index = 0; index < path_.size(); ++index) {
      const double room_m = kMostOfGap * (moves_m_[index] < 0.0 ? right_gap_m(index) : left_gap_m(index));
      if (share * std::abs(moves_m_[index]) > room_m) {
        share = room_m / std::abs(moves_m_[index]);
      }
    }
    for (int index = 0; index < path_.size(); ++index) {
      const double move_m = moves_m_[index];
      Pushes& pushes = pushes_[index];
      pushes.right = std::max((barrier_s_ - pushes.right * move_m) / right_gap_m(index), 0.1 * pushes.right);
      pushes.left = std::max((barrier_s_ + pushes.left * move_m) / left_gap_m(index), 0.1 * pushes.left);
      path_.points[index].offset_m += share * move_m;
    }
  }

  // An exponential filter, once each way.
  void blur(std::vector<double>& values, const SpeedProfile& profile) const {
    std::vector<double> kept(values.size());
    for (int index = 0; index < path_.size(); ++index) {
      const double reach_m = kWeightBlurS * std::sqrt(profile.speed2[index]);
      kept[index] = reach_m / (reach_m + track_.spacing_m());
    }
    for (int index = path_.closed ? 0 : 1; index < path_.size(); ++index) {
      values[index] = geo::mix(values[index], values[path_.before(index)], kept[index]);
    }
    for (int index = path_.size() - (path_.closed ? 1 : 2); index >= 0; --index) {
      values[index] = geo::mix(values[index], values[path_.after(index)], kept[index]);
    }
  }

  const track::Track& track_;
  const std::vector<OffsetRange>& corridor_;
  Path path_;
  std::vector<Weights> weights_;
  std::vector<Pushes> pushes_;
  std::vector<double> moves_m_;  // minus the gradient, until the solve makes it the step
  BandMatrix matrix_;
  double barrier_s_ = kFirstBarrierS;
};

}  // namespace

Path least_curvature_line(const track::Track& track, const std::vector<OffsetRange>& corridor, const CarSpec& car) {
  LineSolver solver(track, corridor);
  solver.minimise_curvature();
  solver.settle();
  return solver.surveyed(car);
}

Path racing_line(const track::Track& track, const std::vector<OffsetRange>& corridor, const CarSpec& car,
                 double air_kgpm3) {
  LineSolver solver(track, corridor);
  solver.minimise_curvature();
  const Path least_curved = solver.surveyed(car);
  const CarSpec winged = with_best_wing(least_curved, car, air_kgpm3);
  for (int count = 0; count < kRefinements; ++count) {
    const Path& path = solver.surveyed(car);
    const SpeedProfile profile = make_speed_profile(path, winged, air_kgpm3);
    solver.weigh_by_time(profile, time_costs(path, profile, winged, air_kgpm3));
    for (int step = 0; step < kStepsPerRefinement; ++step) {
      solver.step(kRefiningBarrierS);
    }
  }
  solver.settle();
  const Path& refined = solver.surveyed(car);
  const auto time_s = [&](const Path& path) { return make_speed_profile(path, winged, air_kgpm3).time_s; };
  return time_s(refined) < time_s(least_curved) ? refined : least_curved;
}

}  // namespace ortholap::sim
