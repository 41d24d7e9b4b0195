#include <algorithm>
#include <cmath>

#include "geo/units.hpp"
#include "track/features.hpp"

namespace ortholap::track {
namespace {

constexpr double kBendCurvaturePerM = 1.0 / 450.0;  // gentler than this is a straight
constexpr double kMinCornerRad = geo::deg_to_rad(14.0);
constexpr double kMinHalfCornerRad = geo::deg_to_rad(30.0);  // each part of a double apex turns at least this far
constexpr double kDoubleApexDip = 0.4;                       // share of the lower peak that the curvature falls to
constexpr int kSmoothingStations = 3;

// Stations [first, end), which may run past the finish line.
struct Bend {
  int first = 0;
  int end = 0;
};

class CornerFinder {
 public:
  explicit CornerFinder(const Track& track) : track_(track) {
    for (int i = 0; i < static_cast<int>(track.stations().size()); ++i) {
      double sum = 0.0;
      for (int k = -kSmoothingStations; k <= kSmoothingStations; ++k) sum += track.station(i + k).curvature_per_m;
      curvature_.push_back(sum / (2 * kSmoothingStations + 1));
    }
  }

  std::vector<Corner> corners() const {
    const int count = static_cast<int>(curvature_.size());
    const auto straighter = [](double a, double b) { return std::abs(a) < std::abs(b); };
    const auto straightest = std::min_element(curvature_.begin(), curvature_.end(), straighter) - curvature_.begin();
    const int start = track_.closed() ? static_cast<int>(straightest) : 0;

    std::vector<Corner> found;
    for (int first = start, end = start; first < start + count; first = end) {
      while (end < start + count && hand(end) == hand(first)) ++end;
      if (hand(first) != 0) add(found, {first, end});
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const Corner& a, const Corner& b) { return a.apex_s_m < b.apex_s_m; });
    for (std::size_t i = 0; i < found.size(); ++i) found[i].number = static_cast<int>(i) + 1;
    return found;
  }

 private:
  double tightness(int index) const { return std::abs(curvature_[track_.wrap_index(index)]); }

  int hand(int index) const {
    if (tightness(index) < kBendCurvaturePerM) return 0;
    return curvature_[track_.wrap_index(index)] > 0.0 ? 1 : -1;
  }

  double turn_rad(Bend bend) const {
    double sum = 0.0;
    for (int i = bend.first; i < bend.end; ++i) sum += tightness(i) * track_.spacing_m();
    return sum;
  }

  int apex(Bend bend) const {
    int tightest = bend.first;
    for (int i = bend.first; i < bend.end; ++i) tightest = tightness(i) > tightness(tightest) ? i : tightest;
    return tightest;
  }

  // The station between two apexes where the bend opens most, if it opens enough to make two corners.
  std::optional<int> dip(Bend bend) const {
    std::optional<int> deepest;
    double lowest_share = kDoubleApexDip;
    for (int i = bend.first + 1; i + 1 < bend.end; ++i) {
      if (tightness(i) >= tightness(i - 1) || tightness(i) > tightness(i + 1)) continue;
      const Bend before{bend.first, i};
      const Bend after{i, bend.end};
      const double share = tightness(i) / std::min(tightness(apex(before)), tightness(apex(after)));
      if (share < lowest_share && std::min(turn_rad(before), turn_rad(after)) >= kMinHalfCornerRad) {
        lowest_share = share;
        deepest = i;
      }
    }
    return deepest;
  }

  void add(std::vector<Corner>& found, Bend bend) const {
    if (const std::optional<int> split = dip(bend)) {
      add(found, {bend.first, *split});
      add(found, {*split, bend.end});
    } else if (turn_rad(bend) >= kMinCornerRad) {
      found.push_back({.turns_left = hand(bend.first) > 0,
                       .entry_s_m = track_.station(bend.first).s_m,
                       .apex_s_m = track_.station(apex(bend)).s_m,
                       .exit_s_m = track_.station(bend.end - 1).s_m,
                       .radius_m = 1.0 / tightness(apex(bend)),
                       .turn_rad = turn_rad(bend)});
    }
  }

  const Track& track_;
  std::vector<double> curvature_;
};

}  // namespace

std::vector<Corner> find_corners(const Track& track) { return CornerFinder(track).corners(); }

}  // namespace ortholap::track
